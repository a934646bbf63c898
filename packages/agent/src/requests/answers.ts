import { bareAnswer } from "@mail/mime-normalize";
import type { Question } from "../host.ts";
import type { ReadMail } from "../read-mail.ts";
import { lines } from "../text.ts";

/** What a reply says, wherever it was typed, without its greeting and closing. */
export function ownWords({ text, typed }: Pick<ReadMail, "text" | "typed">): string {
  return lines(bareAnswer(text), ...typed.map((run) => bareAnswer(run.text))).trim();
}

function labelsChosen({ options }: Question, answer: string): string | undefined {
  const numbers = answer.normalize("NFKC").split(/[\s,.、。]+/);
  const labels = numbers.filter(Boolean).map((number) => options[Number(number) - 1]?.label);
  return labels.length > 0 && labels.every(Boolean) ? labels.join(", ") : undefined;
}

/** One line answers each question, by an option's number or in words. Anything else is passed on whole. */
export function answersFrom(questions: readonly Question[], mail: Pick<ReadMail, "text" | "typed">): string[] {
  if (questions.length === 0) return [];
  const words = ownWords(mail) || mail.text.trim();
  const filled = words.split("\n").filter((line) => line.trim() !== "");
  return questions.map((question, index) => {
    const answer = filled.length === questions.length ? (filled[index] ?? "").trim() : words;
    return labelsChosen(question, answer) ?? answer;
  });
}
