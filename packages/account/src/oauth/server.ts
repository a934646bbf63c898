import type * as OpenId from "openid-client";
import { CredentialError, loginNeeded } from "../credential-error.ts";
import { Secrets } from "../secrets.ts";
import { flowOf, type OAuthSettings } from "./settings.ts";

export interface OAuthServer {
  readonly client: typeof OpenId;
  readonly config: OpenId.Configuration;
  readonly scope: string;
}

/** The grant has expired or was revoked (RFC 6749 5.2), or Microsoft wants the person to sign in again. */
const GRANT_ENDED = ["invalid_grant", "interaction_required", "consent_required"];

function describeServer(oauth: OAuthSettings) {
  if (oauth.provider === "google") {
    return {
      issuer: "https://accounts.google.com",
      authorization_endpoint: oauth.authorizationEndpoint ?? "https://accounts.google.com/o/oauth2/v2/auth",
      token_endpoint: oauth.tokenEndpoint ?? "https://oauth2.googleapis.com/token",
    };
  }
  const tenant = `https://login.microsoftonline.com/${oauth.tenant ?? "common"}`;
  return {
    issuer: `${tenant}/v2.0`,
    authorization_endpoint: oauth.authorizationEndpoint ?? `${tenant}/oauth2/v2.0/authorize`,
    device_authorization_endpoint: oauth.deviceAuthorizationEndpoint ?? `${tenant}/oauth2/v2.0/devicecode`,
    token_endpoint: oauth.tokenEndpoint ?? `${tenant}/oauth2/v2.0/token`,
  };
}

function scopeOf(oauth: OAuthSettings): string {
  if (oauth.provider === "google") return "https://mail.google.com/";
  if (flowOf(oauth) === "client-credentials") return "https://outlook.office365.com/.default";
  return "offline_access https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send";
}

/** Runs `exchange` against the provider, and turns its failure into an error that is safe to log. */
export async function withServer<Result>(
  oauth: OAuthSettings,
  exchange: (server: OAuthServer) => Promise<Result>,
  refreshToken?: string,
): Promise<Result> {
  const client = await import("openid-client");
  const metadata = describeServer(oauth);
  const config = new client.Configuration(metadata, oauth.clientId, oauth.clientSecret);
  try {
    return await exchange({ client, config, scope: scopeOf(oauth) });
  } catch (error) {
    const server = `The OAuth server ${new URL(metadata.token_endpoint).host}`;
    // The library's own errors carry the server's whole answer, tokens included, so they are not kept as causes.
    if (error instanceof client.ResponseBodyError || error instanceof client.AuthorizationResponseError) {
      const refusal = describeRefusal(error, [oauth.clientSecret, refreshToken]);
      if (refreshToken && GRANT_ENDED.includes(error.error)) {
        throw loginNeeded(`${server} says that the sign-in has expired or was revoked (${refusal})`);
      }
      throw new CredentialError("unavailable", `${server} refused the request (${refusal})`);
    }
    if (error instanceof client.ClientError || error instanceof client.WWWAuthenticateChallengeError) {
      throw new CredentialError("unavailable", `${server} gave no usable answer (${error.message})`);
    }
    if (error instanceof TypeError && error.cause instanceof Error) {
      const { code = error.cause.message } = error.cause as NodeJS.ErrnoException;
      throw new CredentialError("unavailable", `${server} cannot be reached (${code})`, { cause: error });
    }
    throw error;
  }
}

function describeRefusal(refusal: { error: string; error_description?: string }, sent: (string | undefined)[]): string {
  const secrets = new Secrets();
  for (const secret of sent) if (secret) secrets.add(secret);
  return secrets.redact([refusal.error, refusal.error_description].filter(Boolean).join(": ")).replace(/\s+/g, " ");
}
