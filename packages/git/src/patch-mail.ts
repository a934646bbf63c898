import { toMboxEntry } from "./mbox.ts";

export interface Commit {
  readonly name: string;
  readonly email: string;
  readonly date: string;
  readonly message: string;
}

interface PatchParts {
  /** The commit that the diff applies to. */
  readonly from: string;
  /** The thread's own message, which the commits of its leftovers carry too. */
  readonly title: string;
  readonly commits: readonly Commit[];
  readonly diffstat: string;
  readonly diff: Buffer;
}

/** Lines that `git am` takes for the start of the diff or of another mail, or for a header that replaces ours. */
const MISREAD_LINE = /^(?=---|diff -|Index: |>?From |From:|Subject:|Date:|\[PATCH\])/gim;

/** Headers are plain UTF-8 (RFC 6532), in which nothing may look like an encoded word. */
function headerText(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ").replaceAll("=?", "= ?");
}

/** A message of the agent's leads only when it began the work and has no rival. Otherwise it describes just a part. */
function joinMessages(title: string, commits: readonly Commit[]): string {
  const messages = [...new Set(commits.map(({ message }) => message))];
  const agents = messages.filter((message) => message !== title);
  const speaksForAll = agents.length === 1 && agents[0] === messages[0];
  return (speaksForAll ? agents : [title, ...agents]).join("\n\n");
}

/** One mail in the layout of `git format-patch`, under the first commit's author. */
export function writePatchMail({ from, title, commits, diffstat, diff }: PatchParts): Buffer {
  const { name = "", email = "", date = "" } = commits[0] ?? {};
  const [subject, ...bodyLines] = joinMessages(title.trim(), commits).trim().split(/\r?\n/);
  const body = bodyLines.join("\n").trim().replace(MISREAD_LINE, " ");
  const header = [
    `From: "${headerText(name).replace(/["\\]/g, "\\$&")}" <${headerText(email)}>`,
    `Date: ${date}`,
    `Subject: [PATCH] ${headerText(subject || "Untitled change")}`,
    "MIME-Version: 1.0",
    "Content-Type: text/plain; charset=UTF-8",
    "Content-Transfer-Encoding: 8bit",
  ];
  const text = Buffer.from(`${body}\n---\n${diffstat}\n\n`.replace(/^\n/, ""));
  const content = Buffer.concat([text, diff, Buffer.from(`\nbase-commit: ${from}\n`)]);
  return toMboxEntry(Buffer.from(header.join("\n")).toString("latin1"), content.toString("latin1"));
}
