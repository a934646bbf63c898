import { Serial } from "@mail/waiting";

/** One sender's mails are decided in the order of their arrival. A slow one holds up nobody else's. */
export class MailOrder {
  readonly #senders = new Serial();
  readonly #threads = new Serial();

  /** An urgent mail, such as a /cancel, waits only for the earlier mail of its own thread. */
  run<Result>(
    { sender, threadId }: { readonly sender: string; readonly threadId: string },
    isUrgent: Promise<boolean>,
    decide: () => Promise<Result>,
  ): Promise<Result> {
    let decision: Promise<Result> | undefined;
    const decideOnce = () => {
      decision ??= decide();
      return decision;
    };
    const inSendersOrder = this.#senders.run(sender, decideOnce);
    return this.#threads.run(threadId, async () => {
      if (await isUrgent) return decideOnce();
      return inSendersOrder;
    });
  }
}
