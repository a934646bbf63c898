import { CredentialError } from "../credential-error.ts";
import { withServer } from "./server.ts";
import { flowOf, type OAuthSettings } from "./settings.ts";
import { readRefreshToken, saveRefreshToken, type TokenPlace } from "./token-file.ts";

/** Well below a token's life, so that a new connection gets most of that life and a revocation shows soon. */
const MAX_REUSE_MS = 10 * 60_000;
/** Assumed when the server states no lifetime. */
const DEFAULT_LIFETIME_SECONDS = 600;

interface Session {
  /** The refresh token that the file held when we last read or wrote it. */
  saved?: string;
  /** Ahead of `saved` between a rotation and its write. */
  refreshToken?: string;
  access?: { readonly token: string; readonly lifetimeMs: number; readonly ageMs: () => number };
}

/** The wall clock can be set back, and the monotonic one stands still while a laptop sleeps. The later one counts. */
function startStopwatch(): () => number {
  const wallStart = Date.now();
  const monotonicStart = performance.now();
  return () => Math.max(Date.now() - wallStart, performance.now() - monotonicStart);
}

/** The returned function must not be called again before it has settled. */
export function createTokenSource(
  oauth: OAuthSettings,
  options: TokenPlace & { readonly onSecret: (secret: string) => void },
): () => Promise<{ accessToken: string }> {
  let session: Session = {};

  /** Adopts a token that another process saved, or else saves our own rotated one. */
  async function syncWithFile(): Promise<void> {
    if (flowOf(oauth) === "client-credentials") return;
    const saved = await readRefreshToken(oauth, options);
    options.onSecret(saved);
    if (saved !== session.saved) session = { saved, refreshToken: saved };
    if (!session.refreshToken || session.refreshToken === saved) return;
    await saveRefreshToken(oauth, options, session.refreshToken);
    session.saved = session.refreshToken;
  }

  async function renew(): Promise<string> {
    const { refreshToken } = session;
    const ageMs = startStopwatch();
    const tokens = await withServer(
      oauth,
      ({ client, config, scope }) =>
        refreshToken
          ? client.refreshTokenGrant(config, refreshToken, { scope })
          : client.clientCredentialsGrant(config, { scope }),
      refreshToken,
    );
    for (const secret of [tokens.access_token, tokens.refresh_token]) if (secret) options.onSecret(secret);
    const lifetimeMs = (tokens.expires_in ?? DEFAULT_LIFETIME_SECONDS) * 1000;
    session.access = { token: tokens.access_token, lifetimeMs, ageMs };
    if (refreshToken) session.refreshToken = tokens.refresh_token ?? refreshToken;
    return tokens.access_token;
  }

  return async () => {
    await syncWithFile();
    const { access } = session;
    if (access && access.ageMs() < Math.min(MAX_REUSE_MS, access.lifetimeMs / 2)) return { accessToken: access.token };
    const accessToken = await renew().catch((error) => {
      const mayPass = error instanceof CredentialError && error.code === "unavailable";
      if (mayPass && access && access.ageMs() < access.lifetimeMs) return access.token;
      throw error;
    });
    await syncWithFile();
    return { accessToken };
  };
}
