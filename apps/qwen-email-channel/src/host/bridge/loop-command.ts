import type { HostCommand, ThreadRef } from "@mail/agent";
import { Serial } from "@mail/waiting";
import type { Envelope } from "@qwen-code/channel-base";
import { targetOf } from "./routes.ts";

/** `/loop` is channel-base's. It goes in as a message, and its output is caught on the way to the thread. */
export class LoopCommand implements HostCommand {
  readonly help =
    '/loop add "CRON" TASK - run a task on a schedule; also /loop list, /loop inspect ID, /loop cancel ID';
  readonly takesText = true;
  readonly #channelName: string;
  readonly #handle: (envelope: Envelope) => Promise<void>;
  readonly #outputs = new Map<string | undefined, string[]>();
  readonly #runs = new Serial();

  constructor(channelName: string, handle: (envelope: Envelope) => Promise<void>) {
    this.#channelName = channelName;
    this.#handle = handle;
  }

  run(thread: ThreadRef, { text }: { readonly text: string }): Promise<string> {
    const envelope = {
      ...targetOf(this.#channelName, thread),
      senderName: thread.sender,
      text: `/loop ${text.replaceAll("\n", " ")}`,
      isGroup: false,
      isMentioned: true,
      isReplyToBot: false,
    };
    return this.#runs.run(thread.threadId, async () => {
      const output: string[] = [];
      this.#outputs.set(thread.threadId, output);
      await this.#handle(envelope).finally(() => this.#outputs.delete(thread.threadId));
      return output.join("\n\n");
    });
  }

  /** Takes `text` as output if the command is running in that thread, and says whether it did. */
  catches(threadId: string | undefined, text: string): boolean {
    const output = this.#outputs.get(threadId);
    output?.push(text);
    return output !== undefined;
  }
}
