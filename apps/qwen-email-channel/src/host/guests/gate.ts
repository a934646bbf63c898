import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { RequestPermissionRequest, RequestPermissionResponse } from "@mail/acp";
import type { AgentRequest, ToolCall } from "@mail/agent";
import { type Log, messageOf } from "@mail/agent";
import { projectEnvFiles } from "../env-files.ts";
import { qwenRequest } from "../requests.ts";
import type { HookHandlers } from "./hook-server.ts";
import { Reach } from "./reach.ts";
import { judgeCall, type Verdict } from "./verdict.ts";

const INSTRUCTION_FILES = ["QWEN.md", "AGENTS.md"];
/** Qwen Code cuts off what a hook adds to the system prompt. */
const MAX_HOOK_TEXT_LENGTH = 10_000;
const GUEST_RULE =
  "You work for a guest. You can read and search the workspace, except for its private files, and read the guest's " +
  "attachments with read_file. You cannot run commands or change anything: say so if you are asked to.";

interface GateOptions {
  readonly stateDirectory: string;
  readonly log: Log;
  privatePaths(): string[];
}

/** Stands before every call of the guests' agent: first as its hook, and then as the one that it asks for permission. */
export class Gate implements HookHandlers {
  readonly #options: GateOptions;

  constructor(options: GateOptions) {
    this.#options = options;
  }

  /** The agent distrusts the project, and so would not read these files. Their imports are left for it to read. */
  instructions(cwd: string): string {
    const reach = this.#reach(cwd);
    const paths = INSTRUCTION_FILES.map((name) => join(cwd, name)).filter((path) => !reach.whyClosed(path));
    const texts = paths.map((path) => `The project's instructions, from ${path}:\n${readFileSync(path, "utf8")}`);
    const whole = [GUEST_RULE, ...texts].join("\n\n");
    if (whole.length <= MAX_HOOK_TEXT_LENGTH) return whole;
    const notice = `The project's instructions are cut short here. Before you answer, read ${paths.join(" and ")}.`;
    return `${notice}\n\n${whole}`;
  }

  async answerInstead(cwd: string, call: ToolCall): Promise<string | undefined> {
    const verdict = this.#judge(cwd, call);
    if (verdict.kind === "refuse") {
      this.#options.log(`A guest's call of ${call.tool} was refused: ${verdict.reason}`);
      return `This is refused for a guest: ${verdict.reason}. Answer without it.`;
    }
    if (verdict.kind !== "search") return undefined;
    try {
      const { runSearch } = await import("./search.ts");
      return await runSearch(this.#reach(cwd), verdict.search);
    } catch (error) {
      return `The search failed, so try a simpler pattern: ${messageOf(error)}`;
    }
  }

  /** The only place where a guest's call is allowed. */
  toRequest(
    id: string,
    acpRequest: RequestPermissionRequest,
    respond: (response: RequestPermissionResponse) => Promise<boolean>,
    cwd: string,
  ): AgentRequest | "once" | "deny" {
    const request = qwenRequest(id, acpRequest, respond, cwd);
    if (request.kind === "question") return request;
    const verdict = this.#judge(cwd, request.call);
    if (verdict.kind === "allow") return "once";
    if (verdict.kind === "attachment") return { ...request, reads: verdict.path, always: undefined };
    this.#options.log(`A guest's call of ${request.call.tool} was denied, which ends the turn`);
    return "deny";
  }

  #judge(cwd: string, call: ToolCall): Verdict {
    try {
      return judgeCall(call, this.#reach(cwd), join(this.#options.stateDirectory, "attachments"));
    } catch (error) {
      return { kind: "refuse", reason: `it could not be checked (${messageOf(error)})` };
    }
  }

  #reach(cwd: string): Reach {
    const { privatePaths, stateDirectory } = this.#options;
    // A `.env` may be a link to a file with a harmless name.
    return new Reach(cwd, [...privatePaths(), stateDirectory, ...projectEnvFiles(cwd)]);
  }
}
