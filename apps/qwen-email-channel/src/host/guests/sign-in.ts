import { readFile, rm } from "node:fs/promises";
import { writeFileAtomically } from "@mail/state-file";
import * as z from "zod";

/** Qwen Code renews a token once it has less than this left. */
const RENEWAL_MILLISECONDS = 30_000;

const signInSchema = z.object({
  access_token: z.string(),
  token_type: z.string(),
  expiry_date: z.number(),
  resource_url: z.string().optional(),
});

async function readSignIn(path: string) {
  const text = await readFile(path, "utf8").catch(() => "{}");
  return signInSchema.safeParse(JSON.parse(text)).data;
}

/**
 * Copies the access token of Qwen's own sign-in. The refresh token stays with the owner: using it replaces it, so a
 * guest's renewal would sign the owner out. `renew` has the owner's Qwen Code renew the sign-in in its own home.
 */
export async function lendSignIn(ownerFile: string, guestFile: string, renew: () => Promise<void>): Promise<void> {
  const isFresh = (signIn?: { expiry_date: number }) => (signIn?.expiry_date ?? 0) > Date.now() + RENEWAL_MILLISECONDS;
  const stored = await readSignIn(ownerFile);
  if (stored && !isFresh(stored)) await renew();
  const signIn = await readSignIn(ownerFile);
  if (!isFresh(signIn)) {
    await rm(guestFile, { force: true });
    throw new Error("Qwen Code's sign-in has expired. Run qwen, and sign in with /auth");
  }
  // Qwen Code rejects a file that has no refresh token at all.
  await writeFileAtomically(guestFile, JSON.stringify({ ...signIn, refresh_token: "withheld" }));
}
