import { once } from "node:events";
import { clearScreenDown, createInterface, cursorTo, moveCursor } from "node:readline";
import { dim, showReceived } from "./display.ts";
import type { MailClient } from "./mail-client.ts";

const CHECK_MILLISECONDS = 100;
/** Makes the terminal mark pasted text, so that an empty line in it sends nothing. */
const MARK_PASTES = { on: "\x1b[?2004h", off: "\x1b[?2004l" };
const CHANNEL_COMMAND = /^\/[\w-]+(\s|$)/;
const KEYS = `Type a mail. An empty line sends it. A command such as /help, /status or /approve goes at once.
:new starts a new thread. :quit or Ctrl+C leaves.`;

/** Lets the person write while mail comes in. Resolves when they leave. */
export async function converse(client: MailClient): Promise<void> {
  const { stdin, stdout } = process;
  const input = createInterface({ input: stdin, output: stdout });
  let draft: string[] = [];
  let isPasting = false;

  function prompt(): void {
    input.setPrompt(draft.length > 0 ? "        … " : client.subject ? "  reply › " : "    new › ");
    input.prompt(true);
  }

  function showNewMail(): void {
    const mail = client.takeUnread();
    if (!mail) return;
    // What is half written still goes to the thread that it was meant for.
    if (draft.length === 0 && input.line === "") client.moveToThreadOf(mail);
    const { rows } = input.getCursorPos();
    moveCursor(stdout, 0, -rows);
    cursorTo(stdout, 0);
    clearScreenDown(stdout);
    // readline goes up by the rows of a wrapped line before it draws that line again.
    console.log(showReceived(mail) + "\n".repeat(rows));
    prompt();
  }

  function onLine(line: string): void {
    const typed = isPasting ? undefined : line.trim();
    if (typed === ":quit") return void input.close();
    if (typed === ":new") client.startThread();
    else draft.push(line);
    if (typed === "" || (typed && draft.length === 1 && CHANNEL_COMMAND.test(typed))) {
      const text = draft.join("\n").trim();
      draft = [];
      if (text) console.log(dim(`Sent: ${client.send(text)}`));
    }
    prompt();
  }

  console.log(`\n${KEYS}\n`);
  stdout.write(MARK_PASTES.on);
  process.on("exit", () => stdout.write(MARK_PASTES.off));
  stdin.on("keypress", (_, key) => {
    if (key.name?.startsWith("paste-")) isPasting = key.name === "paste-start";
  });
  setInterval(showNewMail, CHECK_MILLISECONDS).unref();

  input.on("line", onLine);
  prompt();
  await once(input, "close");
  console.log();
}
