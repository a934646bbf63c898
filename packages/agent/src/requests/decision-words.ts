// What a reply to a permission request says: its command, and any words that come with it.
import { bareAnswer, type Command, findCommand } from "@mail/mime-normalize";
import type { Decision } from "../state/mail-state.ts";
import { lines } from "../text.ts";

/** Beside a command, these say nothing. */
const COURTESY = /^(?:please|pls|thanks|thx|thank you)?[.!]*$/i;
/** As in "/approve all, please". */
const SCOPE = /^(all|always)(?![\p{L}\p{N}'’-])[\s,.!]*(.*)$/isu;
/** After "/approve all", such words may be meant to stop the very call that was asked about. */
const RESERVATION = /\b(?:if|unless|only|except|until|when|once|after|before|but this|but that|not this|not that)\b/i;

const isSeveralWords = (text: string) => /\s/.test(text) && !COURTESY.test(text);

/** "/approve all" is read as "/approve-all", and "/approve always" likewise. A courtesy is left out of `args`. */
function plainForm({ name, args }: Command): Pick<Command, "name" | "args"> {
  const [, scope, afterScope] = (name === "approve" && SCOPE.exec(args.trim())) || [];
  const beside = afterScope ?? args.trim();
  return { name: scope ? `approve-${scope.toLowerCase()}` : name, args: COURTESY.test(beside) ? "" : beside };
}

/** The command is put back in front, since a closing is only known as such below some text. */
function hasWordsBelow({ name, rest }: Command): boolean {
  const line = `/${name}`;
  return bareAnswer(`${line}\n${rest}`).slice(line.length).trim() !== "";
}

/** Whether a mail says more than a command that takes no text. One word beside it, as in "/clear confirm", is its own. */
export function hasFurtherWords(command: Command): boolean {
  return isSeveralWords(command.args.trim()) || hasWordsBelow(command);
}

/** Whether a decision comes with anything but a courtesy or a closing. */
export function saysMoreThanDecision(command: Command): boolean {
  return plainForm(command).args !== "" || hasWordsBelow(command);
}

/** What a command decides on a request. "/approve only if the tests pass" decides nothing. */
export function decisionOf(command: Command): Decision | undefined {
  const { name, args } = plainForm(command);
  switch (name) {
    case "deny":
      return name;
    case "approve-all":
      return RESERVATION.test(args) ? undefined : name;
    case "approve":
    case "approve-always":
      return isSeveralWords(args) ? undefined : name;
    default:
      return undefined;
  }
}

/** The words of a `/deny`, on its line or below it. */
export function denialWords(text: string): string {
  const command = findCommand(text);
  if (!command) return text;
  return lines(plainForm(command).args, hasWordsBelow(command) && command.rest);
}
