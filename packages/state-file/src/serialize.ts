/**
 * JSON with one top-level key on each line, so that a person can edit it. It comes in pieces, because joining a large
 * state costs almost as much as encoding it.
 */
export function serialize(state: object): Buffer[] {
  const pieces = Object.entries(state)
    .filter(([, value]) => value !== undefined)
    .flatMap(([key, value], index) => [`${index > 0 ? "," : ""}\n  ${JSON.stringify(key)}: `, JSON.stringify(value)]);
  return ["{", ...pieces, "\n}\n"].map((piece) => Buffer.from(piece));
}
