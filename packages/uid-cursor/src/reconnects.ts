import { type Backoff, backoffDelay } from "@mail/waiting";
import { ImapError } from "./errors.ts";

const LINK_BACKOFF: Backoff = { firstMilliseconds: 200, maxMilliseconds: 30_000 };
/** Providers lock an account after repeated failed logins. */
const LOGIN_BACKOFF: Backoff = { firstMilliseconds: 60_000, maxMilliseconds: 30 * 60_000 };
/** A connection that lasts this long, or moves a mail, was of use. */
const USEFUL_AFTER_MS = 5000;
/** So many useless connections in a row still count as plain cuts; more are a server that lets us in and hangs up. */
const USELESS_CONNECTIONS_FORGIVEN = 8;

/** How long to wait before the next connection. */
export class Reconnects {
  #linkFailures = 0;
  #loginFailures = 0;
  #uselessConnections = 0;

  /** Records a connection that had the folder open. */
  connectionEnded(lastedMs: number, movedMail: boolean): void {
    const wasUseful = movedMail || lastedMs >= USEFUL_AFTER_MS;
    this.#uselessConnections = wasUseful ? 0 : this.#uselessConnections + 1;
    this.#linkFailures = Math.max(0, this.#uselessConnections - USELESS_CONNECTIONS_FORGIVEN);
    this.#loginFailures = 0;
  }

  delayAfter(error: unknown): number {
    if (isFailedLogin(error)) return backoffDelay(++this.#loginFailures, LOGIN_BACKOFF);
    return backoffDelay(++this.#linkFailures, LINK_BACKOFF);
  }
}

function isFailedLogin(error: unknown): boolean {
  if (!(error instanceof ImapError) || error.isOutage) return false;
  return error.code === "login" || error.code === "credentials";
}
