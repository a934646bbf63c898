// What a reply says to the agent's questions.
import { bareAnswer } from "@mail/mime-normalize";
import type { Question } from "../host.ts";
import { type ReadMail, typedInQuote } from "../read-mail.ts";
import { lines, paragraphs } from "../text.ts";

type Reply = Pick<ReadMail, "text" | "typed">;

/** As in "2", "2.", "2)" and "1, 3". Undefined for any other text, such as "1.2". */
function numbersIn(answer: string): number[] | undefined {
  const words = answer.normalize("NFKC").split(/[\s,、]+/);
  const numbers = words.filter(Boolean).map((word) => Number(/^[#(]?(\d+)[.)。]?$/.exec(word)?.[1]));
  return numbers.length > 0 && numbers.every(Number.isInteger) ? numbers : undefined;
}

function labelsChosen({ options, multiSelect }: Question, answer: string): string | undefined {
  const labels = numbersIn(answer)?.map((number) => options[number - 1]?.label);
  if (!labels?.every(Boolean) || (labels.length > 1 && !multiSelect)) return undefined;
  return labels.join(", ");
}

/** What a reply says, wherever it was typed, without its greeting and closing. */
function ownWords({ text, typed }: Reply): string {
  return lines(bareAnswer(text), ...typed.map((run) => bareAnswer(run.text))).trim();
}

/** One line or one number for each question. Undefined when the reply does not divide so. */
function partsFor(questions: readonly Question[], words: string): string[] | undefined {
  if (questions.length === 1) return [words];
  const filledLines = words.split("\n").flatMap((line) => line.trim() || []);
  const parts = filledLines.length === 1 ? numbersIn(words)?.map(String) : filledLines;
  return parts?.length === questions.length ? parts : undefined;
}

/** For each question, the options that the reply picks by number, if it does. */
export function choicesFrom(questions: readonly Question[], reply: Reply): (string | undefined)[] {
  const parts = partsFor(questions, ownWords(reply));
  return questions.map((question, index) => labelsChosen(question, parts?.[index] ?? ""));
}

/** One answer for each question. A reply that cannot be shared out among them goes to each of them whole. */
export function answersFrom(questions: readonly Question[], reply: Reply): string[] {
  const words = ownWords(reply);
  // "This one" means nothing without the line of ours that it stands under.
  const isInline = reply.typed.length > 0 || /^>/m.test(reply.text);
  const parts = isInline ? undefined : partsFor(questions, words);
  const whole = isInline ? paragraphs(reply.text.trim(), typedInQuote(reply)) : words;
  return choicesFrom(questions, reply).map((choice, index) => choice ?? parts?.[index] ?? whole);
}
