// How a sender shows that the next lines are their own material. Every pattern is matched against a folded line.
import { anyOf } from "../characters.ts";

/** A sentence that breaks off, and so goes on below. */
export const UNFINISHED =
  /\S (?:to|with|like|as|into|of|from|says?|reads?|following)$|^(?:use|add|run|try|write|apply|parse)$/i;

/** A shell's prompt, or a line of a diff in the format that marks new lines with ">". */
export const COMMAND_OR_DIFF = /^(?:\$ |\d+(?:,\d+)?[acd]\d|---$)/;

/** Outlook's line for an emoji reaction. Its colon leads into the history. */
export const REACTION = /^\[(?:like|heart|celebrate|laugh|surprised|sad)\] | reacted to your message:$/;

export const POINTS_BELOW = anyOf(
  /\b(?:this|these|following|below|output|log|error|transcript|got|says|shows|prints)\b/,
  /folgende|suivant|ci-dessous|siguiente|seguinte|seguente|следующ|如下|以下|下面|下記|다음|아래/,
);

export const POINTS_TO_MAIL = anyOf(
  /\b(?:this|these|following|sample|example|raw) (?:e?-?mails?|messages?|headers?)\b|(?:mail|message|headers?) below\b/,
  /[这這]封|(?:以下|下面的?)[邮郵]件|(?:この|以下の|下記の?)メール|(?:이|아래|다음) 메일/,
);

/** The first lines of a quote that a program printed, or that is Markdown. */
export const TRANSCRIPT = new RegExp(
  [
    /^>>> /,
    /^> ?(?:[$#] |\S+@\d|(?:npm|pnpm|yarn|npx|node|git|python3?|pip|cargo|docker|kubectl|curl|tsc|ls|cd|SELECT|Task :)(?: |\b|$))/,
    /^> ?(?:\w*(?:Error|Exception)\b|ERROR|FAIL|Traceback|[\w.]+\(.*\);?$|\w+ (?:=|<-) )/,
    /^> ?(?:[A-Z]{3,7} \S+ HTTP\/\d|\[![A-Z]+\]|\*\*(?:Note|Warning|Important|Tip)\b)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
);

export const FAILURE = /\b(?:error|fatal|cannot|could not|failed|not found|denied|warning)\b/i;
