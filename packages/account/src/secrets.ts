const PLACEHOLDER = "[redacted]";
/** Hiding anything shorter would garble every text, and the gaps would give it away. */
const MIN_SECRET_LENGTH = 4;
/** Of the secrets that `add` is given, the first ones are never forgotten. */
const KEPT_FIRST = 128;
/** Of those that come later, as tokens rotate, only the latest are kept. */
const KEPT_LATEST = 32;

/** The secrets that must not leave the process, and the search for them. */
export class Secrets {
  readonly #lasting = new Map<string, readonly string[]>();
  readonly #latest = new Map<string, readonly string[]>();

  /** For a secret that may be one of an endless row, such as a token. */
  add(secret: string): void {
    if (this.#lasting.has(secret) || this.#lasting.size < KEPT_FIRST) {
      this.keep(secret);
      return;
    }
    this.#latest.delete(secret);
    this.#latest.set(secret, spellings(secret));
    const [oldest] = this.#latest.keys();
    if (oldest !== undefined && this.#latest.size > KEPT_LATEST) this.#latest.delete(oldest);
  }

  /** For a secret from settings or files. It is never forgotten, however many there are. */
  keep(secret: string): void {
    if (!this.#lasting.has(secret)) this.#lasting.set(secret, spellings(secret));
  }

  /** Secrets that overlap or touch become one placeholder, so no part of either is left. */
  redact(text: string): string {
    const present = this.#spellings().filter((spelling) => text.includes(spelling));
    if (present.length === 0) return text;
    const hidden = new Uint8Array(text.length);
    for (const spelling of present) markOccurrences(text, spelling, hidden);
    let redacted = "";
    for (let from = 0; from !== -1; ) {
      const start = hidden.indexOf(1, from);
      if (start === -1) return redacted + text.slice(from);
      redacted += text.slice(from, start) + PLACEHOLDER;
      from = hidden.indexOf(0, start);
    }
    return redacted;
  }

  /** Looks for UTF-8, and for the UTF-16 that Windows tools write. */
  foundIn(bytes: Buffer): boolean {
    const encodings = ["utf8", "utf16le"] as const;
    return this.#spellings().some((text) => encodings.some((encoding) => bytes.includes(Buffer.from(text, encoding))));
  }

  #spellings(): string[] {
    return [...this.#lasting.values(), ...this.#latest.values()].flat();
  }
}

/** The secret as it is, and as a JSON file, a URL or a provider's app-password page shows it. */
function spellings(secret: string): string[] {
  const plain = secret.trim();
  if (plain.length < MIN_SECRET_LENGTH) return [];
  const all = [plain, JSON.stringify(plain).slice(1, -1), encodeURIComponent(plain.toWellFormed())];
  const groups = /^(\w{4})[\s-]?(\w{4})[\s-]?(\w{4})[\s-]?(\w{4})$/.exec(plain)?.slice(1);
  if (groups) all.push(groups.join(""), groups.join(" "), groups.join("-"));
  return [...new Set(all)];
}

function markOccurrences(text: string, secret: string, hidden: Uint8Array): void {
  for (let at = text.indexOf(secret); at !== -1; ) {
    const end = at + secret.length;
    hidden.fill(1, at, end);
    // A secret such as "abab" overlaps itself. Jumping to the last such overlap keeps the scan linear.
    const overlap = text.lastIndexOf(secret, end);
    at = overlap > at ? overlap : text.indexOf(secret, end);
  }
}
