import { type Backoff, backoffDelay } from "@mail/waiting";
import { OutboxError } from "./errors.ts";
import { type Emit, errorEvent } from "./mail.ts";
import { type SendResult, type SmtpAccount, SmtpSession } from "./smtp-session.ts";
import { MINUTE, SECOND, steadyNow } from "./time.ts";

const DEFAULT_MAX_CONNECTIONS = 4;
const IDLE_MILLISECONDS = MINUTE;
/** How long a cap that the server has shown is respected before it is tested again. */
const CAP_MILLISECONDS = MINUTE;
const SERVER_BACKOFF: Backoff = { firstMilliseconds: 2 * SECOND, maxMilliseconds: MINUTE };
const ACCOUNT_BACKOFF: Backoff = { ...SERVER_BACKOFF, maxMilliseconds: 15 * MINUTE };
/** The fault may yet lie with one mail, which must not keep the others waiting for long. */
const SUSPECTED_ACCOUNT_BACKOFF: Backoff = { ...SERVER_BACKOFF, maxMilliseconds: MINUTE };
/** Providers lock an account after repeated failed logins. */
const LOGIN_BACKOFF: Backoff = { firstMilliseconds: 30 * SECOND, maxMilliseconds: 30 * MINUTE };
const DEFERRED_LOGIN_BACKOFF: Backoff = { ...LOGIN_BACKOFF, firstMilliseconds: SERVER_BACKOFF.firstMilliseconds };

/** Logged-in connections. After a failure of the server or the account it pauses, then tries with only one. */
export class Pool {
  readonly #account: SmtpAccount;
  readonly #emit: Emit;
  readonly #onChange: () => void;
  readonly #all = new Set<SmtpSession>();
  readonly #opening = new Set<SmtpSession>();
  readonly #idle = new Map<SmtpSession, NodeJS.Timeout>();
  #trialLogin: Promise<void> | undefined;
  #cap = { connections: 0, until: 0 };
  #failures = 0;
  #pause: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(account: SmtpAccount, emit: Emit, onChange: () => void) {
    this.#account = account;
    this.#emit = emit;
    this.#onChange = onChange;
  }

  get isPaused(): boolean {
    return this.#pause !== undefined;
  }

  get limit(): number {
    if (this.#failures > 0) return 1;
    if (steadyNow() < this.#cap.until) return this.#cap.connections;
    return this.#account.maxConnections ?? DEFAULT_MAX_CONNECTIONS;
  }

  /** Opens connections, within the limit, until `wanted` are idle or on their way. */
  prepare(wanted: number): void {
    if (this.#closed || this.isPaused) return;
    while (this.#idle.size + this.#opening.size < wanted && this.#all.size < this.limit) void this.#open();
  }

  take(): SmtpSession | undefined {
    const session = this.isPaused ? undefined : [...this.#idle.keys()].findLast((idle) => idle.isOpen);
    if (session) this.#leaveIdle(session);
    return session;
  }

  giveBack(session: SmtpSession): void {
    if (!session.isOpen) return;
    const timer = setTimeout(() => session.quit(), IDLE_MILLISECONDS);
    this.#idle.set(session, timer);
  }

  /** Learns from a send how the server and the account are doing. */
  note(session: SmtpSession, result: SendResult): void {
    if (result.verdict === "accepted" || result.verdict === "deferred" || result.verdict === "uncertain") {
      if (!this.isPaused) this.#failures = 0;
    } else if (result.verdict === "server-busy") {
      this.#fail(session, new OutboxError("SMTP_CONNECTION", result.reason));
    } else if (result.verdict === "refused" && result.refusal.fault === "account") {
      session.quit();
      this.#fail(session, new OutboxError("SMTP_ACCOUNT", result.reason), ACCOUNT_BACKOFF);
    }
  }

  /** Pauses for a refusal that is put down to the account, although it does not say so. */
  suspectAccount(session: SmtpSession, reason: string): void {
    session.quit();
    this.#fail(session, new OutboxError("SMTP_ACCOUNT", reason), SUSPECTED_ACCOUNT_BACKOFF);
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#pause);
    for (const session of this.#all) {
      if (this.#idle.has(session)) session.quit();
      else session.close();
    }
  }

  async #open(): Promise<void> {
    const session = new SmtpSession(this.#account);
    this.#all.add(session);
    this.#opening.add(session);
    try {
      await session.connect();
      // Until one login has worked the others wait, so a wrong password is tried only once.
      while (this.#trialLogin) await this.#trialLogin;
      if (this.isPaused || !session.isOpen) session.close();
      else if (this.#all.size > this.#opening.size) await this.#login(session);
      else {
        const login = this.#login(session);
        this.#trialLogin = login.finally(() => {
          this.#trialLogin = undefined;
        });
        await this.#trialLogin;
      }
    } catch (error) {
      this.#fail(session, error as OutboxError);
    }
    if (!session.isOpen) this.#forget(session);
    this.#onChange();
  }

  async #login(session: SmtpSession): Promise<void> {
    try {
      await session.login();
    } catch (error) {
      return this.#fail(session, error as OutboxError);
    }
    this.#opening.delete(session);
    this.giveBack(session);
    session.onEnd(() => {
      this.#forget(session);
      this.#onChange();
    });
  }

  #fail(session: SmtpSession, error: OutboxError, backoff = backoffFor(error)): void {
    this.#forget(session);
    if (this.#closed || this.isPaused) return;
    if (backoff === SERVER_BACKOFF && this.#all.size > 0) {
      // The server bears our other connections, so this one was one too many.
      this.#cap = { connections: Math.min(this.#all.size, this.limit), until: steadyNow() + CAP_MILLISECONDS };
      return;
    }
    this.#cap.until = 0;
    const resume = () => {
      this.#pause = undefined;
      this.#onChange();
    };
    this.#failures++;
    this.#pause = setTimeout(resume, backoffDelay(this.#failures, backoff));
    for (const idle of this.#idle.keys()) idle.quit();
    this.#emit(errorEvent(error));
  }

  #forget(session: SmtpSession): void {
    this.#all.delete(session);
    this.#opening.delete(session);
    this.#leaveIdle(session);
  }

  #leaveIdle(session: SmtpSession): void {
    clearTimeout(this.#idle.get(session));
    this.#idle.delete(session);
  }
}

function backoffFor({ code, smtpCode = 500 }: OutboxError): Backoff {
  if (code === "SMTP_LOGIN" && smtpCode < 500) return DEFERRED_LOGIN_BACKOFF;
  if (code === "SMTP_LOGIN" || code === "SMTP_CREDENTIALS") return LOGIN_BACKOFF;
  return SERVER_BACKOFF;
}
