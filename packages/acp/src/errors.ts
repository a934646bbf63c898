/** The protocol's code for "authentication required". */
const SIGN_IN_REQUIRED = -32000;

export const needsSignIn = (error: unknown): boolean =>
  (error as { code?: unknown } | undefined)?.code === SIGN_IN_REQUIRED;

const CONTEXT_FULL = /context[ _](?:length|window)|(?:prompt|input) is too long|range of input length/i;

/** The protocol has no code for it, so this goes by the words of the common model providers. */
export const saysContextIsFull = (cause: string): boolean => CONTEXT_FULL.test(cause);
