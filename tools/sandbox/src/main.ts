// The real `qwen` and our extension, between mail servers on loopback, in folders that are removed at the end.

import { constants } from "node:os";
import { channelEntry, createHost, startImap, startModel, startSmtp, waitUntil } from "@mail/testkit";
import { EXTENSION } from "qwen-email-channel/paths";
import { converse } from "./conversation.ts";
import { dim, showReceived, showSent } from "./display.ts";
import { MailClient, YOU } from "./mail-client.ts";
import { createProject, TYPO } from "./project.ts";
import { STAND_IN_TRICKS, standIn } from "./stand-in.ts";
import { findUserModel } from "./user-model.ts";

const ANSWER_WAIT_MILLISECONDS = 180_000;
const STAND_IN_LABEL = `Model: a scripted stand-in. For a real one, set OPENAI_API_KEY, OPENAI_BASE_URL and OPENAI_MODEL.
The stand-in knows these tasks:
${STAND_IN_TRICKS}`;

async function exchange(client: MailClient, text: string): Promise<void> {
  console.log(showSent(client.send(text), text));
  const answer = await waitUntil(
    () => client.takeUnread(),
    ANSWER_WAIT_MILLISECONDS,
    () => "the agent's answer",
  );
  console.log(showReceived(answer));
}

/** Nobody is there to read a request, so only the stand-in's known command is approved. */
async function runExample(client: MailClient, hasRealModel: boolean): Promise<void> {
  if (hasRealModel) {
    await exchange(client, "In one sentence, what can you do for me?");
  } else {
    await exchange(client, `Fix the typo in ${TYPO.file}`);
    await exchange(client, "/approve");
  }
  console.log("\nThat was one example. Run `npm start` in a terminal to write your own mail.");
}

// On exit the kit kills the host's processes and removes the folders.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

console.log(dim("Starting mail servers and Qwen Code..."));
const [imap, smtp, userModel] = await Promise.all([startImap(), startSmtp(), findUserModel(process.env)]);
const host = await createHost({
  extension: EXTENSION,
  model: userModel ?? (await startModel(standIn)),
  settings: { security: { auth: { selectedType: userModel?.authType ?? "openai" } } },
  channels: { sandbox: { ...channelEntry(imap, smtp, [YOU]), approvalMode: "default", isolation: "worktree" } },
});
createProject(host);
const qwen = host.start();
qwen.exited.then(() => {
  console.error(`\nQwen Code has stopped:\n${qwen.output()}`);
  process.exit(1);
});
await qwen.ready();

console.log(`\nYou are ${YOU}, writing to ${imap.user}. Your own Qwen Code settings are not used.`);
console.log(`Each thread gets a branch of the git repository ${host.workspace}, which is removed when you leave.`);
console.log(userModel ? `Model: ${userModel.name}. Commands that you approve run on this machine.` : STAND_IN_LABEL);

const client = new MailClient(imap, smtp);
if (process.stdin.isTTY && process.stdout.isTTY) await converse(client);
else await runExample(client, userModel !== undefined);
process.exit(0);
