import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory, testCertificates } from "@mail/testkit";

/** The variables by which Qwen Code chooses a provider, in its order. */
const PROVIDERS = [
  { authType: "openai", model: "OPENAI_MODEL", needs: ["OPENAI_API_KEY", "OPENAI_BASE_URL"] },
  { authType: "openai", model: "QWEN_MODEL", needs: ["OPENAI_API_KEY", "OPENAI_BASE_URL"] },
  { authType: "gemini", model: "GEMINI_MODEL", needs: ["GEMINI_API_KEY"] },
  { authType: "vertex-ai", model: "GOOGLE_MODEL", needs: ["GOOGLE_API_KEY"] },
  { authType: "anthropic", model: "ANTHROPIC_MODEL", needs: ["ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"] },
];
const PROXY_VARIABLE = /^(https?|all|no)_proxy$/i;

export interface UserModel {
  readonly name: string;
  readonly authType: string;
  /** What the host needs to reach it, and nothing else of the user's environment. */
  readonly env: Record<string, string>;
}

/** NODE_EXTRA_CA_CERTS names one file, and the host must trust the sandbox's servers as well. */
async function withSandboxCa(userFile: string | undefined): Promise<string> {
  const { ca, caFile } = await testCertificates();
  if (!userFile || !existsSync(userFile)) return caFile;
  const both = join(scratchDirectory(), "ca.pem");
  writeFileSync(both, `${ca}\n${readFileSync(userFile, "utf8")}`);
  return both;
}

export async function findUserModel(env: NodeJS.ProcessEnv): Promise<UserModel | undefined> {
  const provider = PROVIDERS.find(({ model, needs }) => [model, ...needs].every((name) => env[name]));
  if (!provider) return undefined;
  const names = [provider.model, ...provider.needs, ...Object.keys(env).filter((name) => PROXY_VARIABLE.test(name))];
  return {
    name: String(env[provider.model]),
    authType: provider.authType,
    env: {
      ...Object.fromEntries(names.map((name) => [name, String(env[name])])),
      NODE_EXTRA_CA_CERTS: await withSandboxCa(env.NODE_EXTRA_CA_CERTS),
    },
  };
}
