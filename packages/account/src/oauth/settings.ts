import * as z from "zod";

const text = z.string().trim().min(1);
const endpoint = z.url({ protocol: /^https$/, error: "must be an https URL" }).optional();
const FLOWS = { microsoft: ["device", "pkce", "client-credentials"], google: ["pkce"] } as const;
/** Microsoft's names for "whichever tenant the person signs in to". */
const ANY_TENANT = /^(?:common|organizations|consumers)$/i;

const fields = z.strictObject({
  provider: z.enum(["microsoft", "google"]),
  clientId: text,
  clientSecret: text.optional(),
  tenant: text.regex(/^\w[\w.-]*$/, "must be a tenant's id or domain").optional(),
  flow: z.enum(FLOWS.microsoft).optional(),
  authorizationEndpoint: endpoint,
  deviceAuthorizationEndpoint: endpoint,
  tokenEndpoint: endpoint,
});

export type OAuthSettings = z.infer<typeof fields>;

export const flowOf = ({ flow, provider }: OAuthSettings) => flow ?? FLOWS[provider][0];

export const oauthSchema = fields.superRefine((oauth, context) => {
  const reject = (key: keyof OAuthSettings, message: string) =>
    context.addIssue({ code: "custom", path: [key], message });
  const flow = flowOf(oauth);
  const supported: readonly string[] = FLOWS[oauth.provider];
  if (!supported.includes(flow)) return reject("flow", `must be ${supported.join(" or ")} for ${oauth.provider}`);
  if (oauth.provider === "google" && oauth.tenant) reject("tenant", "is only for microsoft");
  if (oauth.provider === "microsoft" && flow !== "client-credentials" && oauth.clientSecret) {
    reject("clientSecret", `is not used by the ${flow} flow: remove it, or set flow to "client-credentials"`);
  }
  if (flow !== "client-credentials") return;
  if (!oauth.clientSecret) reject("clientSecret", "is needed for client credentials");
  if (!oauth.tenant || ANY_TENANT.test(oauth.tenant)) reject("tenant", "must name your tenant for client credentials");
});
