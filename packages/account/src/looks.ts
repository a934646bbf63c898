// Hiding a value that also stands in honest text garbles that text, and withholds every patch that holds it.

const MIN_CREDENTIAL_LENGTH = 8;
/** Longer runs of letters are no word. An app password has 16. */
const MAX_WORD_LENGTH = 15;
const MIN_PASSPHRASE_WORDS = 4;

const STAND_INS = [
  // For servers that want no key
  /^(?:|none|null|nil|n\/a|empty|unset|unused|true|false|dummy|fake|test|local|ollama|vllm|lm-?studio|anything)$/i,
  /^(?:key|api[-_]?key|token|secret|password|placeholder|change[-_]?me|todo|disabled|required|optional|undefined)$/i,
  /^(?:sk-)?(?:not?|dummy|fake)[-_ ](?:api[-_ ])?(?:key|token|needed|required|used|set)(?:[-_ ](?:needed|required))?$/i,
  // Still to be filled in
  /^(?:sk-)?your(?:[-_ ][a-z]+)*[-_ ](?:key|token|secret|password|here)$/i,
  /^(?:<[\w -]+>|\{\{[\w .-]+\}\}|\$\{\w+\}|\$[A-Z_][A-Z\d_]*)$/,
  /^(?:[a-z]+[-_]){0,3}(?:x{3,}|X{3,}|\*{3,}|\.{3})$/,
];

const PATHS = [
  /^(?:~|\.{1,2})?(?:\/[a-z\d._-]+){2,}$/,
  /^(?:[A-Za-z]:)?[\w ~.-]*(?:[\\/][\w .-]+)+\.[a-z][a-z\d]{1,4}$/,
];
const ISSUER_PREFIX = /^(?:sk-|gh[opsu]_|glpat-|xox[abp]-)/;
const PLACEHOLDER_WORD = /your|change|replace|example|sample|placeholder|insecure|dummy|here$/i;
const DEVELOPMENT_WORD =
  /secret|password|token|(?:^|[-_. ])(?:key|dev|development|test|local|prod|production)(?:$|[-_. ])/i;
const COUNTING = "01234567890";

/** Whether a value only fills the place of a secret, as `none` and `your-api-key-here` do. */
export function isStandIn(value: string): boolean {
  return STAND_INS.some((pattern) => pattern.test(value.trim()));
}

/** Whether a value looks made to be unguessable, and not like a word, a path or a placeholder. */
export function looksLikeCredential(value: string): boolean {
  if (value.length < MIN_CREDENTIAL_LENGTH || isStandIn(value) || COUNTING.includes(value)) return false;
  if (PATHS.some((pattern) => pattern.test(value))) return false;

  const pieces = value.split(/[-_. /\\~:]+/).filter(Boolean);
  const isPlain = pieces.every((piece) => /^\p{L}*\d{0,4}$/u.test(piece));
  if (!isPlain) return true;
  if (PLACEHOLDER_WORD.test(value)) return false;
  if (ISSUER_PREFIX.test(value)) return true;
  if (DEVELOPMENT_WORD.test(value)) return false;
  if (!pieces.every(isWord)) return true;
  const isPassphrase = pieces.length >= MIN_PASSPHRASE_WORDS && !/[/\\]/.test(value);
  // As in "Winter2026", which a person chose to satisfy a rule for passwords.
  const mixesKinds = /\p{Lu}/u.test(value) && /\p{Ll}/u.test(value) && /\d/.test(value);
  return isPassphrase || mixesKinds;
}

/** Letters that can be spoken, in one case or in camelCase, perhaps with a short number behind them. */
function isWord(piece: string): boolean {
  const letters = piece.replace(/\d+$/, "");
  const words = letters === letters.toUpperCase() ? [letters] : letters.split(/(?=\p{Lu})/u);
  const isSpeakable = (word: string) => word.length <= MAX_WORD_LENGTH && !/[b-df-hj-np-tv-xz]{6}/i.test(word);
  const isRandomCase = words.slice(1).some((word) => word.length < 2) || words.length > letters.length / 3 + 1;
  return words.every(isSpeakable) && !isRandomCase;
}
