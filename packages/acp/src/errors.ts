/** The protocol's code for "authentication required". */
const SIGN_IN_REQUIRED = -32000;

interface AgentError {
  readonly code?: unknown;
  readonly message?: string;
  readonly data?: { readonly details?: unknown };
}

/** An agent's error often says only "Internal error", and has the useful part under `data`. */
export function causeOf(error: unknown): string {
  const { message = String(error), data } = (error ?? {}) as AgentError;
  return typeof data?.details === "string" ? `${message}: ${data.details}` : message;
}

export const needsSignIn = (error: unknown): boolean => (error as AgentError | undefined)?.code === SIGN_IN_REQUIRED;

const CONTEXT_FULL = /context[ _](?:length|window)|(?:prompt|input) is too long|range of input length/i;

/** The protocol has no code for it, so this goes by the words of the common model providers. */
export const saysContextIsFull = (cause: string): boolean => CONTEXT_FULL.test(cause);
