/** A call's arguments by name. The protocol allows any value in their place, which counts as none. */
export function inputOf({ rawInput }: { readonly rawInput?: unknown }): Record<string, unknown> {
  const isRecord = typeof rawInput === "object" && !Array.isArray(rawInput);
  return isRecord ? { ...rawInput } : {};
}
