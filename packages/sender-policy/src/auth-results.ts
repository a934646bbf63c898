import { type Lexeme, lex, splitAt, textOf } from "./headers.ts";

/** Microsoft mostly writes no authserv-id, so a field without one is read as having this one. */
export const MICROSOFT = "mx.microsoft.com";

export interface MethodResult {
  readonly method: string;
  readonly result: string;
  /** Such as `header.d`. Names are in lower case, values as written. */
  readonly properties: ReadonlyMap<string, string>;
}

export interface AuthResults {
  readonly authServer: string;
  readonly malformed: boolean;
  /** Empty when the field is malformed. */
  readonly results: readonly MethodResult[];
}

/** Reads an Authentication-Results value (RFC 8601 section 2.2). */
export function parseAuthResults(value: string): AuthResults {
  const { lexemes, complete } = lex(value, ";=");
  const [head = [], ...rest] = splitAt(lexemes, ";");
  const hasId = !head.some((lexeme) => lexeme.kind === "special");
  const id = unquote(head.find((lexeme) => lexeme.kind !== "gap")?.text ?? "");
  const clauses = hasId ? rest : [head, ...rest];
  return {
    authServer: hasId ? id.toLowerCase() : MICROSOFT,
    malformed: !complete,
    results: complete ? clauses.flatMap(parseMethodResult) : [],
  };
}

function parseMethodResult(lexemes: readonly Lexeme[]): MethodResult[] {
  const [first, ...pairs] = readPairs(lexemes);
  if (first === undefined) return [];
  const properties = new Map<string, string>();
  // A property that is given twice has no value that we could rely on.
  for (const [name, value] of pairs) properties.set(name, properties.has(name) ? "" : unquote(value));
  return [{ method: first[0].replace(/\/1$/, ""), result: first[1].toLowerCase(), properties }];
}

/** `name=value` pairs. Gaps may stand inside a name and around "=". A value ends at a gap, and may hold "=". */
function readPairs(lexemes: readonly Lexeme[]): [string, string][] {
  const pairs: [string, string][] = [];
  let name = "";
  for (let index = 0; index < lexemes.length; index++) {
    const lexeme = lexemes[index];
    if (lexeme?.kind !== "special") {
      name += lexeme?.text.trim();
      continue;
    }
    let start = index + 1;
    while (lexemes[start]?.kind === "gap") start++;
    index = start;
    while (index < lexemes.length && lexemes[index]?.kind !== "gap") index++;
    pairs.push([name.toLowerCase(), textOf(lexemes.slice(start, index))]);
    name = "";
  }
  return pairs;
}

function unquote(text: string): string {
  return /^"([^"]*)"$/.exec(text)?.[1] ?? text;
}
