// An agent with the fewest means: it can only load a session by replaying it, and takes no images.
import { Readable, Writable } from "node:stream";
import { agent, ndJsonStream, PROTOCOL_VERSION } from "@agentclientprotocol/sdk";

const say = (client, sessionId, text) =>
  client.notify("session/update", {
    sessionId,
    update: { sessionUpdate: "agent_message_chunk", content: { type: "text", text } },
  });

agent({ name: "small" })
  .onRequest("initialize", () => ({ protocolVersion: PROTOCOL_VERSION, agentCapabilities: { loadSession: true } }))
  .onRequest("session/new", () => ({ sessionId: `pid-${process.pid}` }))
  .onRequest("session/load", async ({ client, params }) => {
    for (let count = 0; count < 50; count++) await say(client, params.sessionId, "Old words. ");
    return {};
  })
  .onRequest("session/prompt", async ({ client, params }) => {
    for (const block of params.prompt) await say(client, params.sessionId, `[${block.text ?? block.type}]`);
    return { stopReason: "end_turn" };
  })
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
