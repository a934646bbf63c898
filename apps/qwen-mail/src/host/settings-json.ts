import { existsSync, readFileSync } from "node:fs";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import * as z from "zod";

export const BYTE_ORDER_MARK = /^\uFEFF/;

const schema = z.looseObject({
  channels: z.record(z.string(), z.record(z.string(), z.unknown()).catch({})).default({}),
  env: z.record(z.string(), z.string().optional().catch(undefined)).catch({}),
  security: z
    .looseObject({ folderTrust: z.looseObject({ enabled: z.boolean() }) })
    .optional()
    .catch(undefined),
});

export type SettingsJson = z.infer<typeof schema>;

/** Like the host, it takes comments and a byte order mark, and no trailing comma. */
export function parseJsonc(text: string, path: string): unknown {
  const errors: ParseError[] = [];
  const body = text.replace(BYTE_ORDER_MARK, "");
  const value = parse(body, errors, { allowEmptyContent: true });
  if (!errors[0]) return value === undefined ? {} : value;
  // The text itself is not quoted: it may be a password.
  const line = body.slice(0, errors[0].offset).split("\n").length;
  const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
  throw new Error(`${path} is not valid JSON in UTF-8 (line ${line}: ${cause.toLowerCase()}). Repair it by hand.`);
}

export function readJsonc(path: string): unknown {
  return existsSync(path) ? parseJsonc(readFileSync(path, "utf8"), path) : {};
}

export function readSettingsJson(path: string): SettingsJson {
  const { data, error } = schema.safeParse(readJsonc(path));
  if (data) return data;
  throw new Error(`${path} must be a JSON object, and so must its "channels". Repair it by hand.`, { cause: error });
}
