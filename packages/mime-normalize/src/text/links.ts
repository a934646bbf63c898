// Mail gateways replace each link with one to their own scanner, which a program cannot follow.

/** Takes the sender's link out of a wrapper. Undefined when the wrapper does not hold it. */
type Unwrap = (wrapper: string) => string | undefined;

const MAX_LINK_LENGTH = 8192;
/** A mail may pass several gateways. */
const MAX_WRAPPERS = 4;
const LINK = /https?:\/\/[^\s<>"]+/gi;
const TRAILING_MARKS = ".,:;!?)]}'`*";
/** Outlook writes a link as its text and then its target. */
const DOUBLED_LINK = /(?<=^|[\s(])((?:https?:\/\/)?([^\s<>]{1,2048}?))\/? ?<https?:\/\/\2\/?>/g;

function parameter(...names: string[]): Unwrap {
  const pattern = new RegExp(`[?&;](?:${names.join("|")})=([^&]+)`, "i");
  return (wrapper) => {
    const value = pattern.exec(wrapper)?.[1];
    return value && decodeURIComponent(value);
  };
}

const fromBase64 = (text = "") => Buffer.from(text, "base64url").toString();
const inUrlParameter = parameter("url");
const inUParameter = parameter("u");

const proofpointV2: Unwrap = (wrapper) => {
  const value = /[?&]u=([^&]+)/.exec(wrapper)?.[1] ?? "";
  return decodeURIComponent(value.replaceAll("-", "%").replaceAll("_", "/"));
};

/** Each "*" stands for the next character of a list after the link. "**A" stands for two bytes of it, "**B" for three. */
const proofpointV3: Unwrap = (wrapper) => {
  const [, link, encoded = ""] = /\/v3\/__(.+?)__;([\w=-]*)!/.exec(wrapper) ?? [];
  let list = Buffer.from(encoded, "base64url");
  const restored = link?.replace(/\*(?:\*([\w-]))?/g, (_, run: string | undefined) => {
    const [character = ""] = list.toString("utf8", 0, 4);
    const length = run ? (Buffer.from(`AAA${run}`, "base64url")[2] ?? 0) + 2 : Buffer.byteLength(character);
    const taken = list.toString("utf8", 0, length);
    list = list.subarray(length);
    return taken;
  });
  return restored?.replace(/^(https?:\/)(?!\/)/, "$1/");
};

/** Each pattern is matched against a link without its scheme. */
const WRAPPERS: readonly (readonly [RegExp, Unwrap])[] = [
  [
    /^(?:[\w-]+\.)*safelinks\.protection\.(?:outlook\.(?:com|cn|de)|office365\.us|partner\.outlook\.cn)\//,
    inUrlParameter,
  ],
  [/^urldefense(?:\.proofpoint)?\.(?:com|us)\/v1\//, inUParameter],
  [/^urldefense(?:\.proofpoint)?\.(?:com|us)\/v2\//, proofpointV2],
  [/^urldefense(?:\.proofpoint)?\.(?:com|us)\/v3\//, proofpointV3],
  [/^(?:www\.)?google\.com\/url\?/, parameter("q", "url")],
  [/^linkprotect\.cudasvc\.com\//, parameter("a")],
  [/^secure-web\.cisco\.com\//, (wrapper) => decodeURIComponent(/\/(https?%3A.*)/i.exec(wrapper)?.[1] ?? "")],
  [/^(?:[\w-]+\.)+trendmicro\.com(?::443)?\/wis\/clicktime\/|^linklock\.titanhq\.com\//, inUrlParameter],
  [/^[\w.-]+\/fmlurlsvc\//, inUrlParameter],
  [
    /^(?:clicktime\.symantec|protect\d?\.fireeye|link\.edgepilot|scanmail\.trustwave|urlsand\.esvalabs)\.com\//,
    inUParameter,
  ],
  [/^(?:antiphishing\.vadesecure|atpscan\.global\.hornetsecurity)\.com[/?]/, inUParameter],
  [/^(?:[\w-]+\.)+protection\.sophos\.com[/?]/, (wrapper) => fromBase64(inUParameter(wrapper))],
  [/^(?:protect\.checkpoint\.com|url\.avanan\.click)\/v2\//, (wrapper) => /\/___(.+)___\./.exec(wrapper)?.[1]],
  // These keep the link on their own servers.
  [/^(?:protect-\w+\.mimecast|url\.[\w.]+\.mimecastprotect)\.com\/s\/|^[\w.-]+\.inky\.com\/link/, () => undefined],
];

function unwrapperOf(link: string): Unwrap | undefined {
  if (link.length > MAX_LINK_LENGTH) return undefined;
  const address = link.slice(link.indexOf("//") + 2).toLowerCase();
  return WRAPPERS.find(([pattern]) => pattern.test(address))?.[1];
}

export function isWrapper(link: string): boolean {
  return unwrapperOf(link) !== undefined;
}

/** The link that the sender wrote, or the given one when it is no wrapper or cannot be opened. */
export function unwrapLink(link: string): string {
  let current = link;
  for (let count = 0; count < MAX_WRAPPERS; count++) {
    const inner = openWrapper(current);
    if (!inner) break;
    current = inner;
  }
  return current;
}

function openWrapper(link: string): string | undefined {
  try {
    const inner = unwrapperOf(link)?.(link)?.replaceAll(" ", "%20");
    // A wrapper must not bring in lines or characters that nobody saw.
    return inner && /^(?:https?|ftp):\/\/[^\s\p{C}]+$/iu.test(inner) ? inner : undefined;
  } catch {
    // Its percent-encoding is broken.
    return undefined;
  }
}

export function unwrapLinks(text: string): string {
  const unwrapped = text.replace(LINK, (found) => {
    let end = found.length;
    while (TRAILING_MARKS.includes(found.charAt(end - 1))) end--;
    return unwrapLink(found.slice(0, end)) + found.slice(end);
  });
  return unwrapped === text ? text : unwrapped.replace(DOUBLED_LINK, "$1");
}
