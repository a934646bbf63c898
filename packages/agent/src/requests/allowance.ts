import type { PermissionRequest, ToolCall } from "../host.ts";
import { sha256 } from "../mail-files.ts";
import type { Decision } from "../state/mail-state.ts";
import { titleOf } from "./wording.ts";

function sortKeys(_key: string, value: unknown): unknown {
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1)));
}

/** Equal for calls that do the same. A command's `description` is a label, which the model words anew each time. */
function fingerprint({ tool, input }: ToolCall): string {
  const effective = typeof input.command === "string" ? { ...input, description: undefined } : input;
  return sha256(JSON.stringify([tool, effective], sortKeys));
}

/** What the sender has approved ahead for one turn. It ends with that turn. */
export class Allowance {
  /** The titles of the calls that `/approve all` let through. */
  readonly covered: string[] = [];
  #coversAll = false;
  #late: { readonly fingerprint: string; readonly isAlways: boolean } | undefined;
  #owesRule = false;

  /** A late `/approve-always` has saved no rule, because the call did not come again or offered none. */
  get owesRule(): boolean {
    return this.#owesRule;
  }

  coverAll(): void {
    this.#coversAll = true;
  }

  /** Approves the identical call, once. */
  approveLate(call: ToolCall, decision: Decision): void {
    this.#owesRule = decision === "approve-always";
    this.#late = { fingerprint: fingerprint(call), isAlways: this.#owesRule };
    if (decision === "approve-all") this.coverAll();
  }

  /** The answer to a request, or undefined when the sender must be asked. */
  decide(request: PermissionRequest): "once" | "always" | undefined {
    if (this.#coversAll) {
      this.covered.push(titleOf(request));
      return "once";
    }
    const late = this.#late;
    if (late?.fingerprint !== fingerprint(request.call)) return undefined;
    this.#late = undefined;
    if (!late.isAlways || !request.always) return "once";
    this.#owesRule = false;
    return "always";
  }
}
