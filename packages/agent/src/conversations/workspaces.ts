// Which folder a thread works in. No I/O.
import type { Rights } from "../host.ts";
import type { AgentSettings } from "../settings.ts";
import { lines, paragraphs, verbatim } from "../text.ts";
import type { Workspace } from "./conversation.ts";

type Folders = Pick<AgentSettings, "cwd" | "workspaces" | "address">;

export interface Wish {
  readonly rights: Rights;
  /** The tags with which To or Cc name the agent. */
  readonly plusTags: readonly string[];
  readonly subject: string;
  /** It goes on with a thread that we have taken part in. */
  readonly isReply: boolean;
  /** That of the thread's conversation, if it is saved. */
  readonly saved?: Workspace;
}

export type Choice =
  | { readonly kind: "chosen"; readonly workspace: Workspace; readonly remark?: string }
  | { readonly kind: "refused"; readonly reason: string; readonly notice: string };

function named(name: string | undefined, { workspaces }: Folders): Workspace | undefined {
  const path = name !== undefined && Object.hasOwn(workspaces, name) ? workspaces[name] : undefined;
  return path === undefined ? undefined : { name, path };
}

export function isKnownWorkspace({ name, path }: Workspace, folders: Folders): boolean {
  return name === undefined || named(name, folders)?.path === path;
}

function subjectTag(subject: string): string | undefined {
  return /^\s*\[([^\]]*)\]/.exec(subject.normalize("NFKC"))?.[1]?.trim().toLowerCase();
}

const WHY_REFUSED = {
  "unknown workspace": "This mail did not run, because its address names no workspace of the agent's.",
  "it names several workspaces": "This mail did not run, because it names more than one workspace.",
  "its workspace is no longer known":
    "This mail did not run, because its thread's workspace is no longer known. Where should it run? Please send it in a new thread.",
};
const FOR_OPERATORS = "Only an operator can pick a workspace, so the agent worked in its main folder.";

function refusal(reason: keyof typeof WHY_REFUSED, { workspaces, address }: Folders): Choice {
  const choices = Object.keys(workspaces).map((name) => `[${name}] or ${address.replace("@", `+${name}@`)}`);
  const howToPick = paragraphs(
    "A thread's first mail picks a workspace at the start of its subject, or by its address:",
    verbatim(lines(...choices)),
    "With neither, the agent works in its main folder.",
  );
  return { kind: "refused", reason, notice: paragraphs(WHY_REFUSED[reason], choices.length > 0 && howToPick) };
}

function stayIn(saved: Workspace, wanted: readonly Workspace[]): Choice {
  const wantsAnother = wanted.some(({ name }) => name !== saved.name);
  const remark = `This thread stays in ${saved.name ?? "the main folder"}. For another workspace, start a new thread.`;
  return { kind: "chosen", workspace: saved, remark: wantsAnother ? remark : undefined };
}

export function chooseWorkspace({ rights, plusTags, subject, isReply, saved }: Wish, folders: Folders): Choice {
  const main = { path: folders.cwd };
  const hasSeveral = Object.keys(folders.workspaces).length > 0;
  if (hasSeveral && plusTags.some((tag) => !named(tag, folders))) return refusal("unknown workspace", folders);

  const wanted = [...plusTags, subjectTag(subject)].flatMap((tag) => named(tag, folders) ?? []);
  const [first] = wanted;
  if (rights === "guest") return { kind: "chosen", workspace: main, remark: first && FOR_OPERATORS };
  if (saved && isKnownWorkspace(saved, folders)) return stayIn(saved, wanted);
  // To guess would run the task in the wrong repository.
  const isForgotten = hasSeveral && isReply && !first;
  if (saved || isForgotten) return refusal("its workspace is no longer known", folders);
  if (wanted.some(({ name }) => name !== first?.name)) return refusal("it names several workspaces", folders);
  return { kind: "chosen", workspace: first ?? main };
}
