import { text } from "@clack/prompts";
import type * as z from "zod";
import { answer, hasTerminal } from "../prompts.ts";

interface Question<Value> {
  readonly flag: string;
  readonly message: string;
  readonly schema: z.ZodType<Value>;
  /** Offered at the prompt, and taken where there is no terminal. */
  readonly suggestion?: string;
}

export function checked<Value>(flag: string, schema: z.ZodType<Value>, given: unknown): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  throw new Error(`${flag} ${result.error.issues[0]?.message}`, { cause: result.error });
}

/** The flag's value if it was given, or else the answer to a prompt. */
export async function ask<Value>(given: string | undefined, question: Question<Value>): Promise<Value> {
  const { flag, message, schema, suggestion } = question;
  if (given === undefined && hasTerminal()) {
    const validate = (value?: string) => {
      const problem = schema.safeParse(value || suggestion || "").error?.issues[0]?.message;
      return problem && `This ${problem}`;
    };
    return schema.parse(await answer(text({ message, placeholder: suggestion, defaultValue: suggestion, validate })));
  }
  const value = given ?? suggestion;
  if (value === undefined) throw new Error(`Without a terminal, ${flag} is needed. ${message}`);
  return checked(flag, schema, value);
}
