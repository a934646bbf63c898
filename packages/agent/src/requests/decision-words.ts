import { bareAnswer, type Command, findCommand } from "@mail/mime-normalize";
import type { Decision } from "../state/mail-state.ts";
import { lines } from "../text.ts";

const COURTESY = /^(?:please|pls|thanks|thx|thank you)?$/i;

/** One word beside a command is a courtesy, such as "please". */
const hasWordsBeside = ({ args }: Command) => /\s/.test(args.trim());

/** Whether a mail says more than its command, apart from a closing. */
export function hasFurtherWords(command: Command): boolean {
  return hasWordsBeside(command) || wordsBelow(command) !== "";
}

/** The command is put back in front, since a closing is only known as such below some text. */
function wordsBelow({ name, rest }: Command): string {
  const line = `/${name}`;
  return bareAnswer(`${line}\n${rest}`).slice(line.length).trim();
}

/** What a command decides on a request. "/approve only if the tests pass" decides nothing. */
export function decisionOf(command: Command): Decision | undefined {
  const { name, args } = command;
  if (name === "deny") return "deny";
  if (name !== "approve" && name !== "approve-always" && name !== "approve-all") return undefined;
  const [, afterAll] = /^all\b[\s,.!]*(.*?)[.!]*$/is.exec(args.trim()) ?? [];
  if (name === "approve" && afterAll !== undefined) return COURTESY.test(afterAll) ? "approve-all" : undefined;
  return hasWordsBeside(command) ? undefined : name;
}

/** The words of a `/deny`, on its line or below it. */
export function denialWords(text: string): string {
  const command = findCommand(text);
  if (!command) return text;
  const beside = COURTESY.test(command.args.trim()) ? "" : command.args.trim();
  return lines(beside, wordsBelow(command) && command.rest);
}

/** Whether a decision comes with words that it does not take. */
export function hasUnreadWords(decision: Decision, command: Command): boolean {
  return decision !== "deny" && wordsBelow(command) !== "";
}
