/** Why a mail cannot be read. The message is for its sender: the cause, and then what to do. */
export class Unreadable extends Error {
  constructor(why: string, advice = "send it again as a new, simple mail", options?: ErrorOptions) {
    super(`${why}; ${advice}`, options);
  }
}

export const encrypted = () => new Unreadable("it is encrypted", "send it again without encryption");

export const boundaryMismatch = () => new Unreadable("its parts do not match its MIME boundary");

/** Puts an error of mailparser or of its splitter into words for the sender. */
export function brokenStructure(cause: unknown, limits: { maxParts: number; maxHeaderBytes: number }): Unreadable {
  if (cause instanceof Unreadable) return cause;
  if (!(cause instanceof Error && "code" in cause && cause.code === "EMAXLEN")) {
    return new Unreadable("its MIME structure is broken", undefined, { cause });
  }
  // Both limits share one code.
  const limit = /header/i.test(cause.message)
    ? `${limits.maxHeaderBytes} bytes of headers`
    : `${limits.maxParts} parts`;
  return new Unreadable(`it has more than ${limit}`, undefined, { cause });
}
