// Libraries are loaded by the function that needs them, so that importing the kit stays cheap.
export { AGENT, TRUSTED_AUTH_SERVER } from "./account.ts";
export { type KeyPair, type TestCertificates, testCertificates } from "./certificates.ts";
export { channelEntry } from "./channel-entry.ts";
export { type ComposedMail, composeMail, type MailFields, replyTo } from "./compose.ts";
export { createSigner, type Signer } from "./dkim.ts";
export { createHost, type Host, type HostOptions } from "./host.ts";
export {
  findBuiltInEmailModule,
  type HostVersion,
  hostDirectory,
  hostVersions,
  loadBuiltInEmailPlugin,
} from "./host-package.ts";
export type { HostProcess } from "./host-process.ts";
export { imapKinds, startImap } from "./imap.ts";
export type { ImapKind, ImapOptions, ImapServer } from "./imap-types.ts";
export { type Model, type ModelAnswer, type ModelCall, type ModelScript, startModel } from "./model.ts";
export type { ModelRequest } from "./model-request.ts";
export { parseReceived, type ReceivedMail } from "./received-mail.ts";
export { type Relay, startRelay } from "./relay.ts";
export { type SmtpFault, type SmtpOptions, type SmtpServer, type SmtpStage, startSmtp } from "./smtp.ts";
export { type StubAnswer, StubBridge, type StubCall, type StubTurn } from "./stub-bridge.ts";
export { scratchDirectory, waitUntil } from "./support.ts";
