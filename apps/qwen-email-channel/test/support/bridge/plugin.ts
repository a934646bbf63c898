import { connect } from "node:net";
import { connectRemote } from "./remote.ts";
import { TestChannel } from "./test-channel.ts";

const plainSession = (session) => ({
  id: session.id,
  cwd: session.cwd,
  worktree: session.worktree,
  run: (prompt, signal) => session.run(prompt, signal),
  askAside: (question) => session.askAside(question),
  commandsListed: () => session.commandsListed(),
  close: () => session.close(),
});

/** Runs inside the real `qwen`, and offers its host to the test that started it. */
class RemoteChannel extends TestChannel {
  async connect() {
    const { host } = this;
    this.engine = await connectRemote(connect(Number(process.env.TEST_ENGINE_PORT), "127.0.0.1"), {
      ...host,
      async open(request) {
        const opening = await host.open(request);
        return opening.session ? { ...opening, session: plainSession(opening.session) } : opening;
      },
      runCommand: (name, thread, context) => host.commands[name].run(thread, context),
      routes: () => this.router.getAll(),
      openAsOlderRelease: ({ sender, threadId }) =>
        this.router.resolve(this.name, sender, sender, threadId, this.config.cwd, false),
      promptAsOlderRelease: (sessionId, text) => this.bridge.prompt(sessionId, text),
    });
  }
}

export const plugin = {
  channelType: "probe",
  displayName: "Probe",
  defaultSessionScope: "chat_thread",
  createChannel: (...args) => new RemoteChannel(...args),
};
