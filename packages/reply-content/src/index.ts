export { type Attachment, collectFiles, declineFiles, MAX_FILES, MAX_TOTAL_BYTES } from "./collect-files.ts";
export { namesBelow } from "./names-below.ts";
export { type RedactedAnswer, redactAnswer } from "./redact-answer.ts";
export { renderHtml } from "./render-html.ts";
export { holdsPrivateKey, whyPathIsSensitive } from "./sensitive.ts";
export type { FileRules } from "./workspace-file.ts";
