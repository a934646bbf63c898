/** A reaction's text is an emoji and a line about it, perhaps with a link. */
const MAX_REACTION_LENGTH = 500;
const EMOJI_ONLY =
  /^(?:\p{Extended_Pictographic}|\p{Emoji_Modifier}|\p{Regional_Indicator}|[\u{e0020}-\u{e007f}]|[#*\d]\ufe0f?\u20e3|\u200d|\ufe0f)+$/u;
const LINK = /[<([]?https?:\/\/\S+/g;

/** Gmail's part, and that of RFC 9078. */
const REACTION_PART = /^content-(?:type:\s*text\/vnd\.google\.email-reaction\+json|disposition:\s*reaction\b)/im;
const GMAIL_LINK = "utm_campaign=emojireactionemail";
const GMAIL_LINE = /^\S+(?: \S+){0,4} reacted via Gmail$/;

/** Outlook shows the emoji as a picture. In text, its name stands in brackets. */
const OUTLOOK_PICTURE =
  /^(?:\[[^\]]{1,30}\]|(?:like|heart|celebrate|laugh|surprised|sad)\b|\p{Extended_Pictographic}\S*)\s*/u;
/** The mail that was reacted to: a rule, then a line such as "From: ". It does not always pass for history. */
const OUTLOOK_ORIGINAL = /^[-_]{4,}\s*^(?:[-_]{4,}\s*^)?\**(?:From|Von|De|Da|Van|Från|Fra|Od|发件人) ?[:：]/m;
const OUTLOOK_IN_ANY_LANGUAGE = /^\[(?:like|heart|celebrate|laugh|surprised|sad)\](?:\t|\s{2})[^\n]{1,120}[:：]$/;
const OUTLOOK_PHRASES = [
  "reacted to your message",
  "hat auf Ihre Nachricht reagiert",
  "a réagi à votre message",
  "reaccionó a (?:su|tu) mensaje",
  "ha reagito al (?:tuo )?messaggio",
  "heeft gereageerd op (?:uw|je) bericht",
  "reagiu [àa] sua mensagem",
];
const OUTLOOK_LINE = new RegExp(`^(.{1,100}) (?:${OUTLOOK_PHRASES.join("|")}) ?:?$`);
const LOWER_CASE_WORD = /(?:^| )(?!(?:van|von|de[nlr]?|d[aiu]|dos|l[ae]|bin|al) )\p{Ll}/u;

/** Whether all that the sender newly wrote is what a mail app writes for an emoji reaction. A typed emoji is not. */
export function isReaction(text: string, source: Buffer | undefined): boolean {
  const start = text.slice(0, MAX_REACTION_LENGTH);
  const original = start.search(OUTLOOK_ORIGINAL);
  if (original !== -1) return isOutlookReaction(start.slice(0, original).trim());
  if (text.length > MAX_REACTION_LENGTH) return false;
  return isMarkedEmoji(text, source) || isOutlookReaction(text.trim());
}

const asOneLine = (text: string) => text.replace(LINK, " ").replace(/\s+/g, " ").trim();

function isMarkedEmoji(text: string, source: Buffer | undefined): boolean {
  const [emoji = "", ...words] = asOneLine(text).split(" ");
  if (!EMOJI_ONLY.test(emoji)) return false;
  const rest = words.join(" ");
  if (GMAIL_LINE.test(rest)) return true;
  // Gmail names itself in every language.
  if (rest !== "" && !rest.includes("Gmail")) return false;
  return text.includes(GMAIL_LINK) || REACTION_PART.test(source?.toString("latin1") ?? "");
}

/** No header or part marks these. */
function isOutlookReaction(text: string): boolean {
  if (OUTLOOK_IN_ANY_LANGUAGE.test(text)) return true;
  // In HTML, the picture and the line are the cells of a table.
  const line = asOneLine(text.replaceAll("|", " "));
  const name = OUTLOOK_LINE.exec(line.replace(OUTLOOK_PICTURE, ""))?.[1];
  if (name === undefined) return false;
  // "Find out why nobody reacted to your message:" is a task.
  const isShortName = OUTLOOK_PICTURE.test(line) && name.split(" ").length <= 2;
  return isShortName || !LOWER_CASE_WORD.test(name);
}
