/** Keeps a task from the agent. The message is for the log, and the notice for its sender. */
export class Refusal extends Error {
  readonly notice: string;

  constructor(reason: string, notice: string) {
    super(reason);
    this.notice = notice;
  }
}
