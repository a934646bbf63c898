/** No password or token could be had. Neither the message nor the cause holds a secret. */
export class CredentialError extends Error {
  override readonly name = "CredentialError";
  /** `login-needed` lasts until a person signs in again; `unavailable` may pass by itself. */
  readonly code: "login-needed" | "unavailable";

  constructor(code: CredentialError["code"], message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function loginNeeded(why: string): CredentialError {
  return new CredentialError("login-needed", why);
}

/** A failed system call on `what`, named by its code. */
export function systemFailure(what: string, cause: unknown): CredentialError {
  return new CredentialError("unavailable", `${what} (${(cause as NodeJS.ErrnoException).code})`, { cause });
}
