// An away notice that no header marks. Ignoring a task is worse than running a notice, so each rule needs two signs.

const MAX_NOTICE_LENGTH = 2000;
/** A sign-off has no more words than this on a line. */
const MAX_SIGN_OFF_WORDS = 5;

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => `(?:${source})`).join("|"), "i");
/** The phrase is the whole subject, or a label in front of the rest. */
const asLabel = ({ source }: RegExp) => new RegExp(`^\\[?(?:${source})\\s*(?:$|[:：(\\].!]|[-–] |re:)`, "i");

/** Subjects that programs write. */
const RESPONDER_SUBJECT = asLabel(
  anyOf(
    /auto(?:matic|mated)?[ -]?(?:reply|response|responder)/,
    /(?:out[ -]of[ -](?:the[ -])?office|ooo|vacation|holiday|away|absence) (?:auto[ -]?)?(?:reply|response|notice|notification|message)/,
    /(?:auto: )?.{1,60} is out of (?:the )?office/,
    /automatische antwort|abwesenheits(?:notiz|nachricht|meldung)|automatisch antwoord|afwezigheidsbericht/,
    /réponse automatique|message d'absence|respuesta automática|resposta automática|risposta automatica/,
    /autosvar|automatiskt svar|автоответ|автоматический ответ|自动回复|自動回覆|自動応答|自動返信/,
  ),
);

/** Subjects that a person may write too. */
const AWAY_SUBJECT = anyOf(
  /\b(?:out[ -]of[ -](?:the[ -])?office|ooo|away|vacation|holiday|leave|absen(?:t|te|ce))\b/,
  /abwesen|urlaub|nicht im büro|congé|fuera de la oficina|ausente|fuori ufficio|afwezig|休假|不在/,
);

const ABSENCE = anyOf(
  /\b(?:i|we)(?: am|'m| are|'re| will be|'ll be) (?:\w+ ){0,2}(?:away|out(?! of (?!(?:the )?(?:office|town|country)))|off|absent|unavailable|travell?ing|not in)\b/,
  /\b(?:i|we)(?: am|'m| are|'re| will be|'ll be) (?:\w+ )?on (?:\w+ ){0,2}(?:leave|vacation|holidays?|trip|pto)\b/,
  /^(?:currently )?(?:out of (?:the )?office|away|on (?:\w+ )?(?:leave|vacation|holiday)) (?:until|till|from)\b/,
  /\b(?:ich bin|bin ich|befinde mich)\b.{0,80}(?:abwesend|nicht im (?:büro|haus)|urlaub|außer haus|nicht erreichbar)/,
  /\bje (?:suis|serai) (?:\S+ )?(?:absente?|en congés?|en vacances)/,
  /(?:estoy|estaré|me encuentro|estou|estarei) (?:\S+ )?(?:fuera|fora|ausente|de vacaciones|de férias)/,
  /(?:sono|sarò) (?:\S+ )?(?:assente|fuori|in ferie)|\bik ben .{0,60}(?:afwezig|niet aanwezig|vakantie)/,
  /休假|不在办公室|出差|不在にして|休暇|в отпуске|нет в офисе/,
);

const MAIL_WAITS = anyOf(
  /\b(?:not|no|limited|little|without|won't|unable to|intermittent)\b.{0,40}\b(?:e-?mails?|mail|messages?|inbox)\b/,
  /\b(?:e-?mails?|mail|messages?) will (?:not )?be (?:read|forwarded|answered)/,
  /(?:\bwill|'ll|\bshall) (?:reply|respond|answer|get back)/,
  /(?:mails?|nachricht(?:en)?) (?:wird|werden) .{0,40}(?:gelesen|weitergeleitet|bearbeitet|beantwortet)|répondrai|responderé/,
);

const REFERRAL = anyOf(
  /\b(?:contact|reach(?: out)?|call me|phone)\b|\burgent\b.{0,60}\b(?:call|e-?mail|write to|text)\b/,
  /wenden sie|kontaktier|contacter|contactez|contacte|contatta|联系/,
);

const COURTESY = anyOf(
  /^(?:many )?thank(?:s| you) for (?:your \w+|writing|getting in touch)$/,
  /^(?:(?:i|we)(?:'ll)? )?(?:will )?(?:be )?(?:back|return(?:ing)?)\b|^this is an automat/,
  /^(?:vielen )?dank für ihre \S+$|^merci (?:de|pour) votre \S+$|^gracias por su \S+$/,
);
const GREETING =
  /^(?:hi|hello|dear|hallo|guten tag|bonjour|hola|thanks|thank you|(?:\w+ )?regards|best|cheers|sincerely|\S+ (?:\S+ )?grü(?:ß|ss)en?|cordialement|saludos)\b/i;
const NAME_OR_NUMBER = /^(?:[^\s\p{Ll}]\S*(?: |$))+$/u;

/** These look like a name or a number, but answer a question. */
const ANSWER = /^(?:yes|no|ok|okay|ja|nein|oui|non|\d{1,2}|\/\w+)\b(?![ \d]{4})/i;

const VERBS =
  "add|build|change|check|commit|create|delete|deploy|draft|fix|implement|keep|make|merge|push|remove|review|run|set|test|translate|update|write(?! to)";
const ORDER = new RegExp(
  `(?:^|[,:] |\\b(?:please|so|and|but|then|you) )(?:${VERBS})\\b|\\b(?:can|could|would) you\\b|\\bgo ahead\\b`,
  "i",
);
const PLEA = /\b(?:please(?! (?:note|expect|allow|be aware|resend))|bitte|veuillez|por favor)\b|请|[?？]/i;

/** Whether the text only says that its sender is away, and asks nothing of the reader. */
export function isAwayNotice(subject: string, text: string): boolean {
  if (text.length > MAX_NOTICE_LENGTH) return false;
  const sentences = sentencesOf(text);
  if (!sentences.some((sentence) => ABSENCE.test(sentence)) || sentences.some(isRequest)) return false;
  if (RESPONDER_SUBJECT.test(subject.trim())) return true;
  const hasSecondSign = AWAY_SUBJECT.test(subject) || sentences.some((sentence) => MAIL_WAITS.test(sentence));
  const clauses = sentences.flatMap((sentence) => sentence.split(/,? (?:and|but|so|because) /i));
  return hasSecondSign && clauses.every(belongsInNotice);
}

function sentencesOf(text: string): string[] {
  // Words in quotes are talked about, not said.
  const said = text.replace(/"[^"]*"|“[^”]*”|`[^`]*`/g, " quoted words ").replaceAll("’", "'");
  const unwrapped = said.replace(/(?<=[^\n]{55})\r?\n(?=\S)/g, " ");
  return unwrapped
    .split(/(?<!\d|\b(?:Mr|Ms|Mrs|Dr))\.(?=\s|$)|(?<=\d)\.(?=\s*$|\s*\n|\s+(?:Please|For|I|We|If|The)\b)|[!;。\n]/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

function isRequest(sentence: string): boolean {
  return ORDER.test(sentence) || (PLEA.test(sentence) && !REFERRAL.test(sentence));
}

function belongsInNotice(clause: string): boolean {
  if ([ABSENCE, MAIL_WAITS, REFERRAL, COURTESY].some((pattern) => pattern.test(clause))) return true;
  const isShort = clause.split(/\s+/).length <= MAX_SIGN_OFF_WORDS;
  return isShort && (GREETING.test(clause) || (NAME_OR_NUMBER.test(clause) && !ANSWER.test(clause)));
}
