import { type HeaderField, type Lexeme, lex, splitAt, textOf, valuesOf } from "./headers.ts";

/** RFC 5321 section 4.5.3.1.3, less the angle brackets. */
const MAX_ADDRESS_LENGTH = 254;
const MAX_FROM_LENGTH = 4096;
const BARE_ADDRESS = /^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)*$/i;
const GMAIL_DOMAINS = ["gmail.com", "googlemail.com"];
const NO_REPLY = /(?:^|[._+-])(?:no|do[._-]?not|dont)[._-]?(?:reply|respond)(?:$|[._+\d-])/;

/** A bare ASCII address in lower case, or undefined when the text is anything else. */
export function normalizeAddress(text: string): string | undefined {
  const address = text.trim();
  // Tested before lowering the case, which would turn the Kelvin sign into "k".
  return address.length <= MAX_ADDRESS_LENGTH && BARE_ADDRESS.test(address) ? address.toLowerCase() : undefined;
}

export function localPartOf(address: string): string {
  return address.slice(0, Math.max(0, address.lastIndexOf("@")));
}

/** What follows the last "@", so a bare domain stays as it is. */
export function domainOf(address: string): string {
  return address.slice(address.lastIndexOf("@") + 1);
}

export function isNoReply(address: string): boolean {
  return NO_REPLY.test(localPartOf(address).trim().toLowerCase());
}

/** Whether mail to a normalized `address` reaches `mailbox`, with or without a `+tag`. */
export function reachesMailbox(address: string | undefined, mailbox: string): boolean {
  return tagOn(address, mailbox) !== undefined;
}

/** The distinct tags, in lower case, with which To or Cc name `mailbox`: "infra" for agent+infra@example.com. */
export function plusTags(headers: readonly HeaderField[], mailbox: string): string[] {
  const recipients = RECIPIENT_FIELDS.flatMap((name) => addressesIn(headers, name));
  return [...new Set(recipients.flatMap((address) => tagOn(address, mailbox) || []))];
}

/** The tag that `address` adds to `mailbox`: empty when it adds none, undefined when it is another mailbox. */
function tagOn(address: string | undefined, mailbox: string): string | undefined {
  const normalized = normalizeAddress(mailbox);
  if (address === undefined || normalized === undefined) return undefined;
  const given = asDelivered(address);
  const own = asDelivered(normalized);
  if (given === own) return "";
  const prefix = `${localPartOf(own)}+`;
  const isTagged = domainOf(given) === domainOf(own) && given.startsWith(prefix);
  return isTagged ? localPartOf(given).slice(prefix.length) : undefined;
}

/** Gmail has two domains and ignores the dots in a user's name. At a company's own domain the dots count. */
function asDelivered(address: string): string {
  if (!GMAIL_DOMAINS.includes(domainOf(address))) return address;
  const [user = "", ...tags] = localPartOf(address).split("+");
  return `${[user.replaceAll(".", ""), ...tags].join("+")}@gmail.com`;
}

/** The mailboxes of an address list, groups included. One that is malformed or not ASCII is undefined. */
export function parseAddressList(value: string): (string | undefined)[] {
  const { lexemes, complete } = lex(value, "<>,;:");
  if (!complete) return [undefined];
  // A part without "@" is a group's name, or half of an unquoted "Doe, Jane".
  return splitAt(lexemes, ",;:").filter(holdsAddress).map(parseMailbox);
}

function holdsAddress(lexemes: readonly Lexeme[]): boolean {
  return lexemes.some(({ kind, text }) => kind === "special" || (kind === "word" && text.includes("@")));
}

function parseMailbox(lexemes: readonly Lexeme[]): string | undefined {
  const brackets = textOf(lexemes.filter((lexeme) => lexeme.kind === "special"));
  if (brackets === "") return normalizeAddress(textOf(lexemes));
  const [name = [], inside = [], after = []] = splitAt(lexemes, "<>");
  if (brackets !== "<>" || textOf(after).trim() !== "") return undefined;
  const address = normalizeAddress(textOf(inside));
  // The provider may have taken an unquoted address in the name for the author.
  const named = name.filter(({ kind, text }) => kind === "word" && text.includes("@") && !text.startsWith("=?"));
  return named.every(({ text }) => (normalizeAddress(text) ?? address) === address) ? address : undefined;
}

/** The mail's author, when it has exactly one From field with exactly one address. */
export function authorOf(headers: readonly HeaderField[]): string | undefined {
  const [from, second] = valuesOf(headers, "from");
  if (from === undefined || second !== undefined || from.length > MAX_FROM_LENGTH) return undefined;
  const addresses = parseAddressList(from);
  return addresses.length === 1 ? addresses[0] : undefined;
}

export const RECIPIENT_FIELDS = ["to", "cc"] as const;

export function addressesIn(headers: readonly HeaderField[], name: string): (string | undefined)[] {
  return valuesOf(headers, name).flatMap(parseAddressList);
}
