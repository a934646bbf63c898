import { isStandIn, looksLikeCredential } from "./looks.ts";

const SECRET_NAME =
  /(?:API_?KEY|(?:ACCESS|SECRET|PRIVATE)_KEY|(?:^|_)(?:TOKEN|SECRET|PASS)|PASSWORD|PASSWD)(?:_\d+)?$/i;
const MODEL_KEY_NAME =
  /(?:^|_)(?:OPENAI|ANTHROPIC|GEMINI|DASHSCOPE|OPENROUTER|DEEPSEEK|MISTRAL|GROQ|LLM|MODEL)_(?:API_?KEY|AUTH_TOKEN)$/i;

/** The values of the variables whose names say that they are secret: each model key, and what looks like a credential. */
export function secretsInEnvironment(env: Readonly<Record<string, string | undefined>>): string[] {
  const secrets = Object.entries(env).flatMap(([name, given = ""]) => {
    const value = given.trim();
    return isSecret(name, value) ? value : [];
  });
  return [...new Set(secrets)];
}

function isSecret(name: string, value: string): boolean {
  if (MODEL_KEY_NAME.test(name)) return !isStandIn(value);
  return SECRET_NAME.test(name) && looksLikeCredential(value);
}
