/** JSON with one top-level key on each line, so that a person can edit it. */
export function serialize(state: object): string {
  const lines = Object.entries(state)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `\n  ${JSON.stringify(key)}: ${JSON.stringify(value)}`);
  return `{${lines.join(",")}\n}\n`;
}
