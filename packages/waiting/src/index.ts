export { type Backoff, backoffDelay } from "./backoff.ts";
export { atMost, unlessAborted } from "./give-up.ts";
export { Serial } from "./serial.ts";
