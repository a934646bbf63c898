import type { FetchMessageObject, FetchQueryObject, ImapFlow } from "imapflow";
import type { ImapAccount } from "./account.ts";
import { type Arrival, MAX_HEADER_BYTES, toArrival } from "./arrival.ts";
import { createClient } from "./client.ts";
import { ImapError, toImapError } from "./errors.ts";
import { pacer } from "./pacer.ts";
import { uidSet } from "./uid-set.ts";

type PartialQuery = (maxLength?: number) => FetchQueryObject;
type OnRow = (row: FetchMessageObject) => void;

interface OpenOptions {
  /** Closes the connection, at any stage. */
  readonly signal?: AbortSignal;
  /** The server has announced mail, or the connection has ended. */
  onChange?(): void;
}

/** One connection with one folder open read-only. Its methods reject with an `ImapError`. */
export class Folder {
  uidValidity = "";
  /** As of the last `examine()`. Some servers leave it out. */
  uidNext: number | undefined;
  readonly #client: ImapFlow;
  readonly #path: string;
  readonly #explain: (error: unknown) => ImapError;
  #linkError: unknown;
  #idleRefused = false;

  static async open(account: ImapAccount, { signal, onChange = () => {} }: OpenOptions = {}): Promise<Folder> {
    const credentials = await (async () => account.credentials())().catch((error: unknown) => {
      // No cause: the error of a password command or a token request may carry the secret.
      throw new ImapError("credentials", account, error instanceof Error ? error.message : String(error));
    });
    signal?.throwIfAborted();
    const secret = "password" in credentials ? credentials.password : credentials.accessToken;
    const client = createClient(account, credentials);
    const folder = new Folder(client, account.folder, (error) => toImapError(error, account, secret));
    const close = () => client.close();
    signal?.addEventListener("abort", close);
    client.on("close", () => signal?.removeEventListener("abort", close));
    client.on("close", onChange).on("exists", onChange);
    try {
      await folder.#guard(() => client.connect());
      await folder.examine();
      return folder;
    } catch (error) {
      close();
      throw error;
    }
  }

  private constructor(client: ImapFlow, path: string, explain: (error: unknown) => ImapError) {
    this.#client = client;
    this.#path = path;
    this.#explain = explain;
    client.on("error", (error) => {
      this.#linkError = error;
    });
  }

  get count(): number {
    return this.#client.mailbox ? this.#client.mailbox.exists : 0;
  }

  get isOpen(): boolean {
    return this.#client.usable;
  }

  /** Advertised, and not refused since. */
  get canIdle(): boolean {
    return this.#client.capabilities.has("IDLE") && !this.#idleRefused;
  }

  /** Opens the folder afresh, which shows a new UIDVALIDITY and mail that the server failed to announce. */
  examine(): Promise<void> {
    return this.#guard(async () => {
      const { uidValidity, uidNext } = await this.#client.mailboxOpen(this.#path, { readOnly: true });
      if (uidValidity === undefined) throw new Error("the folder has no UIDVALIDITY");
      this.uidValidity = String(uidValidity);
      this.uidNext = uidNext;
    });
  }

  /** The UID above which mail is new. It asks for the last mail too, as UIDNEXT may be absent or behind. */
  highestUid(): Promise<number> {
    return this.#guard(async () => {
      const stated = this.uidNext ? this.uidNext - 1 : undefined;
      if (this.count === 0) return stated ?? 0;
      const last = (await this.#client.fetchOne("*", { uid: true })) || undefined;
      if (last?.uid) return Math.max(last.uid, stated ?? 0);
      if (stated === undefined) throw new Error("the server named neither UIDNEXT nor the last mail's UID");
      return stated;
    });
  }

  /** Ascending. By FETCH, since some servers get SEARCH wrong. */
  async uidsFrom(first: number): Promise<number[]> {
    const uids = new Set<number>();
    await this.#fetch(`${first}:*`, { uid: true }, ({ uid }) => uid >= first && uids.add(uid));
    return [...uids].sort((a, b) => a - b);
  }

  /** In UID order, whatever order the server answers in. `set` holds UIDs, unless `bySequence`. */
  async arrivals(set: string, bySequence = false): Promise<Arrival[]> {
    const query = (maxLength?: number) => ({
      size: true,
      internalDate: true,
      bodyParts: [{ key: "HEADER", maxLength }],
    });
    // A mail's items may be spread over several rows, and a row may be only a notice about flags.
    const rows = new Map<number, FetchMessageObject>();
    const merge = (row: FetchMessageObject) => rows.set(row.uid, { ...rows.get(row.uid), ...row });
    await this.#fetchStart(set, query, MAX_HEADER_BYTES, merge, bySequence);
    return [...rows.values()]
      .filter((row) => row.headers !== undefined || row.size !== undefined)
      .map(toArrival)
      .sort((a, b) => a.uid - b.uid);
  }

  /** Hands on each source as it arrives, with one byte past `maxBytes` if there is one. Mail that is gone is left out. */
  sources(uids: readonly number[], maxBytes: number, onSource: (uid: number, source: Buffer) => void): Promise<void> {
    const query = (maxLength?: number) => ({ source: { maxLength } });
    return this.#fetchStart(
      uidSet(uids),
      query,
      maxBytes,
      ({ uid, source }) => source?.length && onSource(uid, source),
    );
  }

  /** Waits for pushes until the next command. */
  idle(onRefused: () => void): void {
    this.#client.idle().then(
      (result) => {
        if (result !== false) return;
        this.#idleRefused = true;
        onRefused();
      },
      // A dead link shows in the next command.
      () => {},
    );
  }

  /** Sends no LOGOUT: nothing needs saving, and a dead link would never answer. */
  close(): void {
    this.#client.close();
  }

  /** Some servers answer a partial fetch of several mails with empty strings. Those are asked for again, whole. */
  async #fetchStart(set: string, query: PartialQuery, maxBytes: number, onRow: OnRow, bySequence = false) {
    const empty: number[] = [];
    const sort: OnRow = (row) => ((row.headers ?? row.source)?.length === 0 ? empty.push(row.uid) : onRow(row));
    await this.#fetch(set, query(maxBytes + 1), sort, bySequence);
    await this.#fetch(uidSet(empty), query(), onRow);
  }

  #fetch(set: string, query: FetchQueryObject, onRow: OnRow, bySequence = false) {
    return this.#guard(async () => {
      // Some servers reject `*` in an empty folder.
      if (set === "" || (this.#client.mailbox && this.count === 0)) return;
      const pace = pacer();
      for await (const row of this.#client.fetch(set, query, { uid: !bySequence })) {
        if (row.uid) onRow(row);
        await pace();
      }
    });
  }

  async #guard<T>(action: () => Promise<T>): Promise<T> {
    try {
      return await action();
    } catch (error) {
      // A command on a broken link only says that there is none; the link's own error says why.
      throw this.#explain(this.#linkError ?? error);
    }
  }
}
