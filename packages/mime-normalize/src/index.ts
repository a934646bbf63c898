export type { Attachment, Omission } from "./attachments.ts";
export { type Command, findCommand } from "./command.ts";
export { type DeliveryReport, readDeliveryReport } from "./delivery-report.ts";
export { type HeaderField, readHeaders, readThreading, type Threading } from "./headers.ts";
export {
  type Mail,
  type NormalizeOptions,
  normalizeMail,
  previewMail,
  type UnreadableMail,
} from "./normalize.ts";
export { bareAnswer } from "./reply/bare-answer.ts";
export { type ComparedQuote, compareQuote } from "./reply/compare-quote.ts";
export type { TypedText } from "./reply/typed.ts";
export { withoutReplyPrefixes } from "./subject.ts";
