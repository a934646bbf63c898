const REFERENCE = /^\$(?:(\w+)|\{(\w+)\})$/;

/** Variables that were taken out of `process.env`, so that the agent does not inherit them. */
const withdrawn = new Map<string, string>();

/** The variable that a value such as `$NAME` or `${NAME}` names. */
export function referencedVariable(value: unknown): string | undefined {
  const [, bare, braced] = REFERENCE.exec(typeof value === "string" ? value : "") ?? [];
  return bare ?? braced;
}

export function withdrawVariable(name: string): void {
  const value = process.env[name];
  if (value === undefined) return;
  withdrawn.set(name, value);
  delete process.env[name];
}

/** The environment, with the variables that were withdrawn from it. */
export function allVariables(): NodeJS.ProcessEnv {
  return { ...process.env, ...Object.fromEntries(withdrawn) };
}

/** A secret's value, or the name of the variable that it lacks. */
export function resolveSecret(value: string): string | { readonly unset: string } {
  const variables = allVariables();
  // The host expands references as it loads its settings. A password that starts with "$" must survive that.
  if (Object.values(variables).includes(value)) return value;
  if (value.startsWith("$$")) return value.slice(1);
  const name = referencedVariable(value);
  if (name === undefined) return value;
  return variables[name] || { unset: name };
}
