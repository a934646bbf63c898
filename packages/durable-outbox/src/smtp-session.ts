import { Socket } from "node:net";
import { Readable } from "node:stream";
import { unlessAborted } from "@mail/waiting";
import SMTPConnection from "nodemailer/lib/smtp-connection";
import { classifyConnect, classifySend, type SendOutcome, type SmtpFailure } from "./classify.ts";
import { messageOf, OutboxError } from "./errors.ts";
import { loginWithToken, TOKEN_LOGIN, wireForms } from "./sasl.ts";
import { MINUTE, SECOND } from "./time.ts";

/** For each step before the body, where giving up is safe. */
const COMMAND_TIMEOUT_MILLISECONDS = 30 * SECOND;
/** Giving up after the body makes the send uncertain, so the server gets much longer. */
const BODY_TIMEOUT_MILLISECONDS = 5 * MINUTE;
const BODY_CHUNK_BYTES = 64 * 1024;
const MAX_REASON_LENGTH = 500;

export interface SmtpAccount {
  readonly host: string;
  readonly port: number;
  /** Implicit TLS. False means STARTTLS, which is then mandatory. */
  readonly secure: boolean;
  readonly user: string;
  /** Called at each login. */
  credentials(): Promise<{ readonly password: string } | { readonly accessToken: string }>;
  /** 4 by default. */
  readonly maxConnections?: number;
  /** Certificates to trust in place of the system's, in PEM. */
  readonly ca?: string | Buffer;
}

export type SendResult = SendOutcome & { readonly reason: string };

/** Logs in once and leaves. Rejects with an `OutboxError` that names the cause. */
export async function probeSmtp(account: SmtpAccount): Promise<void> {
  const session = new SmtpSession(account);
  await session.connect();
  await session.login();
  session.quit();
}

/** One connection. It closes itself after any failure that leaves it unfit for the next mail. */
export class SmtpSession {
  readonly #account: SmtpAccount;
  /** Ours, so that the system resolves the host. nodemailer would ask DNS first, passing over the hosts file. */
  readonly #socket = new Socket();
  readonly #connection: SMTPConnection;
  readonly #ended = new AbortController();
  #secrets: string[] = [];
  #hasSent = false;

  constructor(account: SmtpAccount) {
    const { host, port, secure, ca } = account;
    this.#account = account;
    this.#connection = new SMTPConnection({
      host,
      port,
      secure,
      connection: this.#socket,
      requireTLS: true,
      tls: { ca, rejectUnauthorized: true },
      socketTimeout: BODY_TIMEOUT_MILLISECONDS,
      socketCloseTimeout: 0,
      customAuth: { [TOKEN_LOGIN]: loginWithToken },
    });
    this.#connection.on("error", (error) => this.#ended.abort(error));
    // nodemailer ends the connection just before it calls back with the better error.
    this.#connection.on("end", () => queueMicrotask(() => this.#ended.abort(new Error("Connection closed"))));
  }

  get isOpen(): boolean {
    return !this.#connection.destroyed;
  }

  onEnd(listener: () => void): void {
    this.#ended.signal.addEventListener("abort", () => queueMicrotask(listener));
  }

  connect(): Promise<void> {
    const { host, port } = this.#account;
    return this.#setUp((done) => {
      this.#socket.on("error", done).connect({ host, port }, () => this.#connection.connect(done));
      this.#socket.setNoDelay();
    });
  }

  async login(): Promise<void> {
    const { user } = this.#account;
    const fetching = (async () => this.#account.credentials())();
    const credentials = await unlessAborted(fetching, this.#ended.signal).catch((cause) => {
      this.close();
      throw new OutboxError("SMTP_CREDENTIALS", this.#describe(`no credentials for the login: ${messageOf(cause)}`), {
        cause,
      });
    });
    const pass = "password" in credentials ? credentials.password : credentials.accessToken;
    const method = "password" in credentials ? undefined : TOKEN_LOGIN;
    this.#secrets = wireForms(user, pass);
    await this.#setUp((done) => this.#connection.login({ user, pass, method }, done));
  }

  /** Never rejects. Where the server offers PIPELINING, a mail takes two round trips. */
  async send(from: string, to: string, body: Buffer): Promise<SendResult> {
    const timer = this.#startTimer();
    const reused = this.#hasSent;
    this.#hasSent = true;
    let position = 0;
    let bodyEnded = false;
    // nodemailer reads this only after the server's go-ahead, and writes the final dot only after its end.
    const stream = new Readable({
      read() {
        clearTimeout(timer);
        bodyEnded = position >= body.length;
        const chunk = body.subarray(position, position + BODY_CHUNK_BYTES);
        position += BODY_CHUNK_BYTES;
        this.push(bodyEnded ? null : chunk);
      },
    });
    try {
      const info = await this.#call<{ response: string }>((done) =>
        this.#connection.send({ from, to, size: body.length }, stream, done),
      );
      return { verdict: "accepted", reason: this.#describe(info?.response ?? "") };
    } catch (error) {
      const outcome = classifySend(error as SmtpFailure, { bodyEnded, reused });
      const inMidBody = position > 0 && !bodyEnded;
      if (inMidBody || (outcome.verdict !== "refused" && outcome.verdict !== "deferred")) this.close();
      return { ...outcome, reason: this.#describe(messageOf(error)) };
    } finally {
      clearTimeout(timer);
    }
  }

  /** Clears a failed transaction, or else closes. */
  async reset(): Promise<void> {
    await this.#setUp((done) => this.#connection.reset(done)).catch(() => {});
  }

  quit(): void {
    if (this.isOpen) this.#connection.quit();
    this.close();
  }

  close(): void {
    this.#connection.close();
    this.#socket.destroy();
  }

  async #setUp(step: (done: (error?: Error | null) => void) => void): Promise<void> {
    const timer = this.#startTimer();
    try {
      await this.#call(step);
    } catch (error) {
      this.close();
      const cause = error as SmtpFailure;
      for (const field of ["message", "stack", "response"] as const) cause[field] &&= this.#redact(cause[field]);
      const [code, what] = classifyConnect(cause);
      throw new OutboxError(code, this.#describe(`${what}: ${cause.message || cause.code}`), {
        cause,
        smtpCode: cause.responseCode,
      });
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * nodemailer forgets its callbacks when the connection ends. This settles inside the callback, unlike
   * `unlessAborted`, so that an end right behind the server's reply cannot hide that reply.
   */
  #call<T>(step: (done: (error?: Error | null, result?: T) => void) => void): Promise<T | undefined> {
    const { signal } = this.#ended;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const onEnd = () => reject(signal.reason);
      signal.addEventListener("abort", onEnd);
      step((error, result) => {
        signal.removeEventListener("abort", onEnd);
        if (error) reject(error);
        else resolve(result);
      });
    });
  }

  #startTimer(): NodeJS.Timeout {
    return setTimeout(() => {
      this.#ended.abort(Object.assign(new Error("Timeout"), { code: "ETIMEDOUT" }));
      this.close();
    }, COMMAND_TIMEOUT_MILLISECONDS);
  }

  #describe(text: string): string {
    const line = this.#redact(text).replace(/[\s\p{Cc}]+/gu, " ");
    return `SMTP ${this.#account.host}:${this.#account.port}: ${line.trim().slice(0, MAX_REASON_LENGTH)}`;
  }

  #redact(text: string): string {
    return this.#secrets.reduce((clean, secret) => clean.replaceAll(secret, "[redacted]"), text);
  }
}
