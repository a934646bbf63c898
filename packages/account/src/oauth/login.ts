import type { TokenEndpointResponse } from "openid-client";
import { CredentialError } from "../credential-error.ts";
import { receiveRedirect } from "./loopback.ts";
import { type OAuthServer, withServer } from "./server.ts";
import { flowOf, type OAuthSettings } from "./settings.ts";
import { saveRefreshToken, type TokenPlace } from "./token-file.ts";

export interface LoginOptions extends TokenPlace {
  /** Show the person this page, and the code to type there if there is one. */
  readonly onPrompt: (prompt: { readonly url: string; readonly userCode?: string }) => void;
  readonly signal?: AbortSignal;
}

const LOGIN_TIMEOUT_MINUTES = 15;

const BROWSER_SIGN_IN = {
  // Without these two, Google may leave out the refresh token when the person has signed in before.
  google: { hostName: "127.0.0.1", extras: { access_type: "offline", prompt: "consent" } },
  // Microsoft accepts any port where http://localhost is the registered address.
  microsoft: { hostName: "localhost", extras: {} },
};

/** Has a person sign in, and saves the refresh token. Client credentials need no sign-in: nothing happens. */
export async function login(oauth: OAuthSettings, options: LoginOptions): Promise<void> {
  const flow = flowOf(oauth);
  if (flow === "client-credentials") return;
  const timeout = AbortSignal.timeout(LOGIN_TIMEOUT_MINUTES * 60_000);
  const signal = AbortSignal.any(options.signal ? [options.signal, timeout] : [timeout]);
  signal.throwIfAborted();
  const timed = { ...options, signal };
  const signIn = (server: OAuthServer) =>
    flow === "device" ? signInByDeviceCode(server, timed) : signInByPkce(server, oauth.provider, timed);
  const tokens = await withServer<TokenEndpointResponse>(oauth, signIn).catch((error) => {
    options.signal?.throwIfAborted();
    if (!timeout.aborted) throw error;
    throw new CredentialError("login-needed", `Nobody signed in within ${LOGIN_TIMEOUT_MINUTES} minutes`);
  });
  if (!tokens.refresh_token) {
    throw new CredentialError(
      "login-needed",
      "The sign-in gave no refresh token: allow the application offline access",
    );
  }
  await saveRefreshToken(oauth, options, tokens.refresh_token);
}

/** RFC 8628 */
async function signInByDeviceCode(
  { client, config, scope }: OAuthServer,
  { onPrompt, signal }: Required<LoginOptions>,
) {
  const request = await client.initiateDeviceAuthorization(config, { scope });
  onPrompt({ url: request.verification_uri, userCode: request.user_code });
  return client.pollDeviceAuthorizationGrant(config, request, undefined, { signal });
}

/** RFC 7636, on a loopback redirect (RFC 8252 7.3) */
async function signInByPkce(
  { client, config, scope }: OAuthServer,
  provider: OAuthSettings["provider"],
  options: Required<LoginOptions>,
) {
  const { hostName, extras } = BROWSER_SIGN_IN[provider];
  const pkceCodeVerifier = client.randomPKCECodeVerifier();
  const parameters = {
    scope,
    state: client.randomState(),
    code_challenge: await client.calculatePKCECodeChallenge(pkceCodeVerifier),
    code_challenge_method: "S256",
    login_hint: options.address,
    ...extras,
  };
  const redirect = await receiveRedirect({ state: parameters.state, hostName }, options.signal, (redirect_uri) =>
    options.onPrompt({ url: client.buildAuthorizationUrl(config, { ...parameters, redirect_uri }).href }),
  );
  return client.authorizationCodeGrant(config, redirect, { pkceCodeVerifier, expectedState: parameters.state });
}
