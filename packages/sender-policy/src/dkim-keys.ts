import dns from "node:dns/promises";
import { MINUTE } from "./time.ts";

const LOOKUP_TIMEOUT_MILLISECONDS = 1500;
const CACHE_MILLISECONDS = 5 * MINUTE;
/** Shorter than the wait before a retry. A backlog under one key then waits out one timeout, not one each. */
const FAILURE_CACHE_MILLISECONDS = 900;
const MAX_CACHED_KEYS = 256;
const NO_SUCH_RECORD = new Set<unknown>([dns.NOTFOUND, dns.NODATA, dns.BADNAME]);

/** Answers like `resolve` of `node:dns/promises`, error codes included. */
export type DnsResolver = (name: string, type: "TXT") => Promise<string[][]>;

/** The TXT records, empty when there are none; undefined when DNS gave no answer in time. */
type KeyAnswer = string[][] | undefined;
type KeyCache = Map<string, { readonly answer: Promise<KeyAnswer>; readonly expiresAt: number }>;

const systemResolver: DnsResolver = (name) => dns.resolveTxt(name);
const caches = new WeakMap<DnsResolver, KeyCache>();

/** Looks up a DKIM key. Answers are kept briefly, and a look-up in flight is shared. */
export function lookUpKey(name: string, resolver = systemResolver): Promise<KeyAnswer> {
  const cache: KeyCache = caches.get(resolver) ?? new Map();
  caches.set(resolver, cache);
  const cached = cache.get(name);
  if (cached && cached.expiresAt > performance.now()) return cached.answer;

  const { promise, resolve } = Promise.withResolvers<KeyAnswer>();
  remember(cache, name, promise);
  const settle = (answer: KeyAnswer) => {
    clearTimeout(timer);
    // An answer that comes after the timeout still serves the retry.
    if (answer) remember(cache, name, Promise.resolve(answer));
    else if (cache.get(name)?.answer === promise) remember(cache, name, promise, FAILURE_CACHE_MILLISECONDS);
    resolve(answer);
  };
  const timer = setTimeout(settle, LOOKUP_TIMEOUT_MILLISECONDS, undefined);
  void ask(resolver, name).then(settle);
  return promise;
}

async function ask(resolver: DnsResolver, name: string): Promise<KeyAnswer> {
  try {
    return await resolver(name, "TXT");
  } catch (error) {
    return NO_SUCH_RECORD.has((error as NodeJS.ErrnoException | undefined)?.code) ? [] : undefined;
  }
}

function remember(cache: KeyCache, name: string, answer: Promise<KeyAnswer>, milliseconds = CACHE_MILLISECONDS): void {
  cache.delete(name);
  cache.set(name, { answer, expiresAt: performance.now() + milliseconds });
  const [oldest] = cache.keys();
  if (oldest !== undefined && cache.size > MAX_CACHED_KEYS) cache.delete(oldest);
}
