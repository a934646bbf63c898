import { isBanner, WRAPPED_LINE_LENGTH } from "./banner.ts";
import { fold } from "./characters.ts";
import { scanLines, textOf } from "./history/lines.ts";

export interface Command {
  /** Lower case, without the slash. */
  readonly name: string;
  /** The rest of the command's line. */
  readonly args: string;
  /** The lines below. */
  readonly rest: string;
}

/** Room for a banner and for the quoted lines above an answer. */
const MAX_LINES_ABOVE = 80;

/** A closing and a name are shorter. */
const MAX_SIGN_OFF_LENGTH = 200;
const MAX_MENU_ITEM_LENGTH = 200;

const MENU = /^\s*\/[\w-]+(?:, \/[a-z]| - .*\n\s*\/[\w-]+ - )/;
const COMMAND = /^\/([a-z][a-z\d_]*(?:[-:\u2010-\u2013][a-z\d_]+)*)(?:[.:]*$|[.:]* |[.]*[,;!?。、~]+[.]* ?)(.*)/is;
const EMPHASIS = /^([*_`"]{1,2})(\/.+)\1[.!]?$/;
const ROOT_FOLDER = /^(?:bin|boot|dev|etc|home|lib|mnt|opt|proc|root|sbin|srv|sys|tmp|usr|var)$/;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;

/** The slash command that opens a mail's new text. Only a gateway's banner, a quote or "--" may stand above it. */
export function findCommand(text: string): Command | undefined {
  const lines = text.split("\n", MAX_LINES_ABOVE);
  const at = lines.findIndex(startsWithSlash);
  const line = lines[at] ?? "";
  const [, spelled, args = ""] = COMMAND.exec(fold(line).replace(EMPHASIS, "$2")) ?? [];
  const name = spelled?.toLowerCase().replace(/[\u2010-\u2013]/g, "-");
  if (!name || ROOT_FOLDER.test(name)) return undefined;

  const above = lines.slice(0, at);
  if (hasSendersWords(above) || endsWrappedQuote(lines, at)) return undefined;
  const below = text.slice([...above, line].join("\n").length + 1);
  // Where the text's own lines end without a carriage return, one further down belongs to a patch.
  const rest = textOf(scanLines(line.endsWith("\r") ? below.replaceAll("\r\n", "\n") : below));
  if (continuesQuotedMail(above, line, rest)) return undefined;
  return { name, args: withoutFullStop(args), rest };
}

function startsWithSlash(line: string): boolean {
  return /^[*_`"]{0,2}\//.test(fold(line.trimStart().slice(0, 64)));
}

function hasSendersWords(lines: readonly string[]): boolean {
  const unquoted = lines.filter((line) => !line.startsWith(">") && line.trim() !== "--").join("\n");
  return VISIBLE.test(unquoted) && !isBanner(unquoted);
}

/** Right below a quoted line, a line may be the wrapped end of it. */
function endsWrappedQuote(lines: readonly string[], at: number): boolean {
  const above = lines[at - 1]?.trimEnd() ?? "";
  const below = lines[at + 1] ?? "";
  return above.startsWith(">") && (below.startsWith(">") || above.length >= WRAPPED_LINE_LENGTH);
}

/** When a client's quote ends too early, the rest of the quoted mail stands unmarked: a menu, or "reply with:" and more. */
function continuesQuotedMail(above: readonly string[], line: string, rest: string): boolean {
  if (MENU.test(`${line.slice(0, MAX_MENU_ITEM_LENGTH)}\n${rest}`)) return true;
  const lastWords = above.findLast((each) => /[^>\s]/.test(each)) ?? "";
  const isAnnounced = /^>.*:\s*$/.test(lastWords);
  return isAnnounced && rest.replace(/^>.*\n?/gm, "").length > MAX_SIGN_OFF_LENGTH;
}

/** People end "/approve always." like a sentence. Longer arguments, and the folder "..", stay as typed. */
function withoutFullStop(args: string): string {
  if (args === "..") return args;
  return /^[.!。]+$/.test(args) ? "" : args.replace(/^([\w-]+)[.!。]$/, "$1");
}
