// Models announce their next tool call in a sentence that is of no use in a mail. Only what is plainly such a sentence
// is left out: losing a finding is worse than keeping a "Let me look".

const MAX_NARRATION_LENGTH = 200;
/** As in "Good." and "Found it." */
const ASIDE = /^(?:good|great|perfect|ok(?:ay)?|alright|right|got it|found it|i see|done|sure|好的?|很好)[.!。！]*$/iu;
const LEAD_IN = /^(?:(?:ok(?:ay)?|alright|so|now|next|first|then|finally|good|great)\b[,:]?\s+)+/i;
const ACTIONS =
  "run|rerun|re-run|check|look|take a look|read|open|search|find|list|inspect|examine|explore|review|start|begin|" +
  "edit|fix|update|write|add|create|apply|make|try|verify|test|build|see|" +
  "install|confirm|grep|go ahead|double-check|investigate|get|do|implement|remove|clean up|use";
const ONGOING = "running|checking|looking|reading|opening|searching|editing|updating|writing|fixing";
const ANNOUNCEMENTS = [
  new RegExp(`^let(?: me|['’]s| us) (?:now |first |also |just |quickly )?(?:${ACTIONS})\\b`, "i"),
  new RegExp(
    `^I(?:['’]ll| will|['’]m going to| am going to| need to) (?:now |first |also |just )?(?:${ACTIONS})\\b`,
    "i",
  ),
  new RegExp(`^(?:I['’]m|I am) (?:now )?(?:${ONGOING})\\b`, "i"),
  // "Running the tests" is one, and "Running the tests wipes the database" is not.
  new RegExp(`^(?:${ONGOING})(?: at| for| in)?(?: the| a)? \\S+(?: now| again)?[.:…]*$`, "i"),
  /^(?:现在|接下来|首先|然后)?[，,]?(?:让我|我来|我先|我将)/u,
];
/** Words that make a sentence a finding or a decision, though it opens like an announcement. */
const SUBSTANCE =
  /\b(?:because|since|but|instead|fails?|failed|shows?|gives?|revealed|takes|you|your)\b|[?？]|[:;—] \S|因为|但/iu;

function isAnnouncement(sentence: string): boolean {
  const bare = sentence.replace(LEAD_IN, "");
  // As in "Now the tests."
  const isFragment = bare !== sentence && /^(?:for )?the(?: \S+){1,2}$/i.test(bare);
  return (isFragment || ANNOUNCEMENTS.some((pattern) => pattern.test(bare))) && !SUBSTANCE.test(bare);
}

export const namesFile = (message: string) => /\[FILE:/i.test(message);

/** Whether a message that a tool call followed says no more than that the call is coming. */
export function isNarration(message: string): boolean {
  const text = message.trim();
  if (text.length > MAX_NARRATION_LENGTH || text.includes("\n") || namesFile(text)) return false;
  return text
    .split(/(?<=[.!?]) +|(?<=[。！？])(?=.)/u)
    .every((sentence) => ASIDE.test(sentence) || isAnnouncement(sentence));
}
