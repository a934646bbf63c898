import type { FetchMessageObject, FetchQueryObject, ImapFlow } from "imapflow";
import type { ImapAccount, ImapCredentials } from "./account.ts";
import { createClient } from "./client.ts";
import { type ImapError, toCredentialsError, toImapError } from "./errors.ts";
import { pacer } from "./pacer.ts";
import { type Range, rangesBelow, rangesOf, sequenceSet } from "./uid-set.ts";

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
  /** The server has said that it cut the current fetch short. */
  #truncated = false;

  static async open(account: ImapAccount, { signal, onChange = () => {} }: OpenOptions = {}): Promise<Folder> {
    const credentials = await credentialsOf(account);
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
    client.on("response", ({ code }) => {
      if (code?.toUpperCase() === "MESSAGELIMIT") this.#truncated = true;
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

  /** Like `highestUid`, but it saves the command by trusting any UIDNEXT that can be right. */
  async endOfPresentMail(): Promise<number> {
    if (this.uidNext !== undefined && this.uidNext > this.count) return this.uidNext - 1;
    return this.highestUid();
  }

  /** Ascending. By FETCH, since some servers get SEARCH wrong. */
  async uidsIn(range: Range): Promise<number[]> {
    const uids = new Set<number>();
    await this.fetch([range], { uid: true }, ({ uid }) => {
      if (uid >= range.first && uid <= range.last) uids.add(uid);
    });
    return [...uids].sort((a, b) => a - b);
  }

  /** Hands on each source as it arrives, with one byte past `maxBytes` if there is one. Mail that is gone is left out. */
  sources(uids: readonly number[], maxBytes: number, onSource: (uid: number, source: Buffer) => void): Promise<void> {
    const query = (maxLength?: number) => ({ source: { maxLength } });
    return this.fetchStart(rangesOf(uids), query, maxBytes, ({ uid, source }) => {
      if (source?.length) onSource(uid, source);
    });
  }

  /** Some servers answer a partial fetch of several mails with empty strings. Those are asked for again, whole. */
  async fetchStart(ranges: readonly Range[], query: PartialQuery, maxBytes: number, onRow: OnRow): Promise<void> {
    const empty: number[] = [];
    await this.fetch(ranges, query(maxBytes + 1), (row) => {
      const content = row.headers ?? row.source;
      if (content?.length === 0) empty.push(row.uid);
      else onRow(row);
    });
    await this.fetch(rangesOf(empty), query(), onRow);
  }

  /**
   * Hands on a row for every mail in `ranges`, which hold UIDs unless `bySequence`. A server with a MESSAGELIMIT
   * answers for the highest UIDs only, and still says OK (RFC 9738, 3.1), so the rest is asked for again.
   */
  fetch(ranges: readonly Range[], query: FetchQueryObject, onRow: OnRow, bySequence = false): Promise<void> {
    return this.#guard(async () => {
      // Some servers reject `*` in an empty folder.
      if (this.#client.mailbox && this.count === 0) return;
      for (let rest = ranges; rest.length > 0; ) rest = await this.#fetchOnce(rest, query, onRow, bySequence);
    });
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

  /** Resolves to the ranges that the server may have left out. */
  async #fetchOnce(ranges: readonly Range[], query: FetchQueryObject, onRow: OnRow, bySequence: boolean) {
    const pace = pacer();
    let rows = 0;
    let lowest = Infinity;
    this.#truncated = false;
    for await (const row of this.#client.fetch(sequenceSet(ranges), query, { uid: !bySequence })) {
      if (!row.uid || isFlagNotice(row)) continue;
      rows++;
      lowest = Math.min(lowest, bySequence ? row.seq : row.uid);
      onRow(row);
      await pace();
    }
    // The count matters too: the code may come in an untagged response, which imapflow does not pass on.
    if (!this.#truncated && rows < this.#messageLimit()) return [];
    const rest = rangesBelow(lowest, ranges);
    if (sequenceSet(rest) === sequenceSet(ranges)) throw new Error("it cut a fetch short before the first mail");
    return rest;
  }

  #messageLimit(): number {
    for (const capability of this.#client.capabilities.keys()) {
      const limit = /^MESSAGELIMIT=([1-9]\d*)$/.exec(capability)?.[1];
      if (limit) return Number(limit);
    }
    return Infinity;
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

async function credentialsOf(account: ImapAccount): Promise<ImapCredentials> {
  try {
    return await account.credentials();
  } catch (error) {
    throw toCredentialsError(error, account);
  }
}

/** A server may mention any mail's flags in the middle of a fetch. We never ask for them. */
function isFlagNotice({ flags, size, internalDate, headers, source }: FetchMessageObject): boolean {
  return flags !== undefined && [size, internalDate, headers, source].every((item) => item === undefined);
}
