import { createHash, randomBytes } from "node:crypto";
import { isListed } from "./policy.ts";
import type { GateContext, TokenRecord } from "./state.ts";
import { DAY } from "./time.ts";

// A token is the prefix, its time of issue and a secret, so tokens sort by age.
const PREFIX = "tok";
const TIME_DIGITS = 11;
const SECRET_BYTES = 12;
const TOKEN = new RegExp(`${PREFIX}[0-9a-f]{${TIME_DIGITS + 2 * SECRET_BYTES}}`, "gi");
const ID_LENGTH = 32;

/** A pool holds one purpose's tokens, either for listed addresses or for strangers. */
export const MAX_TOKENS_PER_POOL = 128;
/** How long past its lifetime a token is still known as spent or expired. */
const REMEMBER_MILLISECONDS = 30 * DAY;
/** The purpose of the tokens that `holds` issues. */
export const HOLD_PURPOSE = "hold";

export interface TokenRequest {
  readonly address: string;
  readonly purpose: string;
  readonly data?: unknown;
  readonly lifetimeMilliseconds: number;
}

export interface Reply {
  /** In-Reply-To and References. */
  readonly ids: readonly string[];
  /** The whole body, quoted text included. */
  readonly text: string;
}

export type FoundToken =
  | { readonly kind: "none" }
  | {
      readonly kind: "live" | "spent" | "expired";
      readonly id: string;
      readonly purpose: string;
      readonly data: unknown;
    };

/** The id under which `find` reports a token. */
export function tokenId(token: string, address: string): string {
  return createHash("sha256").update(`${token}\0${address.toLowerCase()}`).digest("hex").slice(0, ID_LENGTH);
}

/** The text without anything that is shaped like a token. */
export function withoutTokens(text: string): string {
  return text.replace(TOKEN, "");
}

export function issueTimeOf(token: string): number {
  return Number.parseInt(token.slice(PREFIX.length, PREFIX.length + TIME_DIGITS), 16);
}

/** Text shaped like a token but dated after `lastTokenAt` is not ours, and must not hide one that is. */
export function newestToken({ ids, text }: Reply, lastTokenAt: number): string | undefined {
  let newest: string | undefined;
  for (const [match] of [...ids, text].join(" ").matchAll(TOKEN)) {
    const token = match.toLowerCase();
    if (issueTimeOf(token) <= lastTokenAt && token > (newest ?? "")) newest = token;
  }
  return newest;
}

/** Proof 3: secrets that we mail to one address, for one request. */
export class Tokens {
  readonly #context: GateContext;

  constructor(context: GateContext) {
    this.#context = context;
  }

  /** Put the token in the Message-ID and the text of the mail that asks, and commit before sending it. */
  issue({ address, purpose, data, lifetimeMilliseconds }: TokenRequest): string {
    const { state } = this.#context.store;
    const now = this.#context.now();
    // Strictly rising, also within one millisecond and when the clock is set back.
    state.lastTokenAt = Math.max(Math.floor(now), state.lastTokenAt + 1);
    const time = state.lastTokenAt.toString(16).padStart(TIME_DIGITS, "0");
    const token = `${PREFIX}${time}${randomBytes(SECRET_BYTES).toString("hex")}`;

    const id = tokenId(token, address);
    const record = {
      id,
      address: address.toLowerCase(),
      purpose,
      expiresAt: now + lifetimeMilliseconds,
      spent: false,
      data,
    };
    const surplus = this.#surplusFor(record);
    state.tokens = state.tokens.filter((each) => each !== surplus && each.expiresAt + REMEMBER_MILLISECONDS > now);
    state.tokens.push(record);
    return token;
  }

  /** Only the newest token in a reply counts. When that one is unknown or another address's, none does. */
  find(reply: Reply & { readonly address: string }): FoundToken {
    const token = newestToken(reply, this.#context.store.state.lastTokenAt);
    const record = token === undefined ? undefined : this.#record(tokenId(token, reply.address));
    if (!record) return { kind: "none" };
    return { kind: this.#statusOf(record), id: record.id, purpose: record.purpose, data: record.data };
  }

  spend(id: string): void {
    this.#change(id, { spent: true });
  }

  update(id: string, data: unknown): void {
    this.#change(id, { data });
  }

  /** Ends a token's lifetime now. */
  revoke(id: string): void {
    this.#change(id, { expiresAt: this.#context.now() });
  }

  #record(id: string): TokenRecord | undefined {
    return this.#context.store.state.tokens.find((record) => record.id === id);
  }

  #change(id: string, change: Partial<TokenRecord>): void {
    Object.assign(this.#record(id) ?? {}, change);
  }

  #statusOf(record: TokenRecord): "live" | "spent" | "expired" {
    if (record.spent) return "spent";
    return record.expiresAt > this.#context.now() ? "live" : "expired";
  }

  /** The token that makes way in a full pool: a dead one if any, and the oldest of the address with the most. */
  #surplusFor({ purpose, address }: TokenRecord): TokenRecord | undefined {
    const { store, policy } = this.#context;
    const listed = isListed(address, policy);
    const pool = store.state.tokens.filter(
      (each) => each.purpose === purpose && isListed(each.address, policy) === listed,
    );
    if (pool.length < MAX_TOKENS_PER_POOL) return undefined;
    const dead = pool.filter((record) => this.#statusOf(record) !== "live");
    // A hold's token lives as long as the hold, and holds have a bound of their own.
    const candidates = dead.length > 0 || purpose === HOLD_PURPOSE ? dead : pool;
    return oldestOfLargestGroup(candidates, (record) => record.address);
  }
}

export function oldestOfLargestGroup<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item | undefined {
  const groups = [...Map.groupBy(items, keyOf).values()];
  const [largest] = groups.sort((first, second) => second.length - first.length);
  return largest?.[0];
}
