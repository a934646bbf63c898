export { OutboxError, type OutboxErrorCode } from "./errors.ts";
export { describeSend, listUndelivered } from "./inspect.ts";
export type { Attachment, BounceCause, Bounced, OutboxEvent, OutgoingMail, Summary, Undelivered } from "./mail.ts";
export { type Outbox, type OutboxOptions, openOutbox } from "./outbox.ts";
export { probeSmtp, type SmtpAccount } from "./smtp-session.ts";
export { emptyOutboxState, type OutboxState, type OutboxStore, outboxStateShape } from "./state.ts";
