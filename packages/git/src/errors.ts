export type GitErrorCode =
  | "no-git"
  | "old-git"
  | "no-repository"
  | "bare"
  | "dubious-ownership"
  | "no-branch"
  | "bad-argument"
  | "output-too-large"
  | "failed";

export class GitError extends Error {
  override readonly name = "GitError";
  readonly code: GitErrorCode;

  constructor(code: GitErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
