import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { createFolder, writeFileAtomically } from "@mail/state-file";
import * as z from "zod";
import { loginNeeded, systemFailure } from "../credential-error.ts";
import type { OAuthSettings } from "./settings.ts";

export interface TokenPlace {
  readonly address: string;
  readonly tokenFile: string;
}

const savedSchema = z.object({ owner: z.string(), refreshToken: z.string().min(1) });

/** A token is only ever shown to the provider, and used for the application and mailbox, that it was issued for. */
const ownerOf = (oauth: OAuthSettings, address: string) =>
  `${oauth.provider} ${oauth.clientId} ${address.trim().toLowerCase()}`;

export async function readRefreshToken(oauth: OAuthSettings, { address, tokenFile }: TokenPlace): Promise<string> {
  const json = await readFile(tokenFile, "utf8").catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === "ENOENT") throw loginNeeded(`${address} has no saved OAuth token`);
    throw systemFailure(`The token file ${tokenFile} cannot be read`, cause);
  });
  let saved: z.infer<typeof savedSchema>;
  try {
    saved = savedSchema.parse(JSON.parse(json));
  } catch {
    // A parser's message quotes the file.
    throw loginNeeded(`The token file ${tokenFile} is damaged`);
  }
  if (saved.owner !== ownerOf(oauth, address)) {
    throw loginNeeded(`The token in ${tokenFile} is for another address or OAuth application`);
  }
  return saved.refreshToken;
}

export async function saveRefreshToken(oauth: OAuthSettings, place: TokenPlace, refreshToken: string): Promise<void> {
  const { address, tokenFile } = place;
  const json = `${JSON.stringify({ owner: ownerOf(oauth, address), refreshToken })}\n`;
  try {
    await createFolder(dirname(tokenFile));
    await writeFileAtomically(tokenFile, json);
  } catch (cause) {
    throw systemFailure(`The token file ${tokenFile} cannot be written`, cause);
  }
}
