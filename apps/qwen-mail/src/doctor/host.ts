import { exec } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { getGlobalQwenDir } from "@qwen-code/channel-base";
import manifest from "qwen-email-channel/package.json" with { type: "json" };
import type { Channel } from "../channel.ts";
import { type Check, failed, ok, warning } from "../check.ts";
import { remark } from "../output.ts";

const CHECK = "Qwen Code";
const TIMEOUT_MILLISECONDS = 60_000;
const USE_MAIL_TYPE = 'Set "type" to "mail". The state is kept.';

/** Through the shell, because on Windows `qwen` is a batch file. */
function qwen(args: string, home?: string): Promise<{ succeeded: boolean; output: string }> {
  const env = { ...process.env, QWEN_CODE_LANG: "en", ...(home && { QWEN_HOME: home }) };
  return new Promise((resolve) => {
    exec(`qwen ${args}`, { env, cwd: home, timeout: TIMEOUT_MILLISECONDS }, (error, stdout, stderr) =>
      resolve({ succeeded: !error, output: stripVTControlCharacters(stdout + stderr).trim() }),
    ).stdin?.end();
  });
}

export async function checkHost({ entry }: Channel): Promise<Check> {
  remark("Asking Qwen Code…");
  const { succeeded, output } = await qwen("extensions list");
  if (!succeeded) {
    const detail = `\`qwen extensions list\` failed: ${output.split("\n").at(-1)}`;
    return failed(CHECK, detail, "Put `qwen` on the PATH: npm install -g @qwen-code/qwen-code");
  }
  // Each extension is a heading with indented lines below it.
  const ours = output.split(/\n(?=\S)/).find((block) => block.split("\n")[0]?.includes(` ${manifest.name} (`));
  if (!ours) {
    const fix = "Run `qwen extensions install` on the extension's folder or archive.";
    return failed(CHECK, `${manifest.name} is not installed in ${getGlobalQwenDir()}`, fix);
  }
  if (ours.includes("Enabled (Workspace): false")) {
    return failed(
      CHECK,
      `${manifest.name} is disabled here`,
      `Run \`qwen extensions enable --scope workspace ${manifest.name}\`.`,
    );
  }
  if (entry.type === "email") {
    const types = await builtInTypes();
    if (!types) return warning(CHECK, 'it may have an "email" channel of its own, which would win', USE_MAIL_TYPE);
    if (types.includes("email"))
      return failed(CHECK, 'its own "email" channel would run in place of ours', USE_MAIL_TYPE);
  }
  return ok(CHECK, `${manifest.name} is installed and enabled, and serves the type "${entry.type}"`);
}

/** In an empty home the host has only its own types, and lists them when it meets an unknown one. */
async function builtInTypes(): Promise<string[] | undefined> {
  const home = await mkdtemp(join(tmpdir(), "qwen-mail-"));
  try {
    const settings = {
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
      channels: { probe: { type: "no-such-type" } },
    };
    await writeFile(join(home, "settings.json"), JSON.stringify(settings));
    return /Available: (.*)/.exec((await qwen("channel start probe", home)).output)?.[1]?.split(", ");
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}
