import { mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { AcpHost, type AgentCommand } from "@mail/acp";
import * as z from "zod";
import { signInFile } from "../secret-sources.ts";
import { confiningSettings } from "./confinement.ts";
import { removeOldSessions } from "./old-sessions.ts";
import { mergeSettings, type OwnerModel } from "./owner-model.ts";
import { lendSignIn } from "./sign-in.ts";

const qwenSignInSchema = z.object({
  security: z.object({ auth: z.object({ selectedType: z.literal("qwen-oauth") }) }),
});

/** The home folder of the guests' agent. It holds that agent's settings and its sessions. */
export class GuestHome {
  readonly #folder: string;
  readonly #qwenFolder: string;
  readonly #cli: string;
  #lending: Promise<void> | undefined;

  constructor(folder: string, cli: string) {
    this.#folder = folder;
    this.#qwenFolder = join(folder, ".qwen");
    this.#cli = cli;
  }

  /** Writes the settings, and gives the command that runs Qwen Code with them. */
  async prepare(owner: OwnerModel, hookUrl: string, model: string | undefined): Promise<AgentCommand> {
    const temporary = join(this.#folder, "tmp");
    for (const folder of [this.#qwenFolder, temporary]) await mkdir(folder, { recursive: true, mode: 0o700 });
    await removeOldSessions(this.#qwenFolder);
    const settingsPath = join(this.#qwenFolder, "settings.json");
    const settings = mergeSettings(owner.settings, confiningSettings(hookUrl));
    await writeFile(settingsPath, JSON.stringify(settings, null, 2), { mode: 0o600 });
    const absent = join(this.#qwenFolder, "no-system-settings.json");
    // The hooks must not go through the owner's proxy.
    const direct = [owner.env.no_proxy ?? owner.env.NO_PROXY ?? [], new URL(hookUrl).hostname].flat().join(",");
    return this.#command(model ? ["--model", model] : [], {
      ...owner.env,
      QWEN_HOME: this.#qwenFolder,
      // The machine's settings would outrank these. What they say of the model is in `owner`.
      QWEN_CODE_SYSTEM_SETTINGS_PATH: absent,
      QWEN_CODE_SYSTEM_DEFAULTS_PATH: absent,
      NO_PROXY: direct,
      no_proxy: direct,
      TMPDIR: temporary,
      TEMP: temporary,
    });
  }

  /** Does nothing for an owner who uses an API key. Callers share one renewal. */
  async updateSignIn(owner: OwnerModel): Promise<void> {
    if (!qwenSignInSchema.safeParse(owner.settings).success && !owner.env.QWEN_OAUTH) return;
    await mkdir(this.#qwenFolder, { recursive: true, mode: 0o700 });
    const copy = join(this.#qwenFolder, basename(signInFile()));
    this.#lending ??= lendSignIn(signInFile(), copy, () => this.#renewSignIn(owner)).finally(() => {
      this.#lending = undefined;
    });
    await this.#lending;
  }

  /** Qwen Code renews its sign-in, under its own lock, when it opens a session. This one never gets a prompt. */
  async #renewSignIn({ env }: OwnerModel): Promise<void> {
    const agent = this.#command(["--safe-mode"], { ...env, QWEN_HOME: dirname(signInFile()) });
    const host = new AcpHost({ agent });
    await host.open({
      thread: { sender: "", threadId: "" },
      rights: "operator",
      workspace: this.#folder,
      signal: new AbortController().signal,
      onEvent: () => {},
    });
    await host.close();
  }

  #command(args: readonly string[], env: NodeJS.ProcessEnv): AgentCommand {
    return {
      command: process.execPath,
      args: [this.#cli, "--acp", ...args],
      cwd: this.#folder,
      env: { ...env, HOME: this.#folder, USERPROFILE: this.#folder, NO_BROWSER: "1", QWEN_CODE_NO_RELAUNCH: "true" },
    };
  }
}
