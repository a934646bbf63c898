import * as z from "zod";
import { homeEnvFiles, projectEnvFiles, readEnv } from "../env-files.ts";
import {
  readSettingsFiles,
  stringsIn,
  systemSettingsPaths,
  userSettingsPath,
  workspaceSettingsPath,
} from "../settings-file.ts";

const anything = z.unknown().optional();

/** The settings that choose, reach and report on the model. Parsing drops all others. */
const modelSettingsSchema = z.object({
  model: anything,
  modelProviders: anything,
  providerProtocol: anything,
  modelFallbacks: anything,
  fastModel: anything,
  visionModel: anything,
  compactionModel: anything,
  proxy: anything,
  privacy: anything,
  telemetry: anything,
  security: z.object({ auth: anything }).optional(),
});

const trustSchema = z.object({ security: z.object({ folderTrust: z.object({ enabled: z.literal(true) }) }) });

/** By name and not by prefix where a mailbox's secret could share it, as in GOOGLE_APP_PASSWORD. */
const PASSED_VARIABLES = [
  /^(?:PATH|PATHEXT|SYSTEMROOT|COMSPEC|LANG|LC_\w+|TZ|NODE_COMPILE_CACHE)$/i,
  /^(?:(?:HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|NODE_USE_SYSTEM_CA|SSL_CERT_(?:FILE|DIR)|QWEN_TLS_INSECURE)$/i,
  /^(?:OPENAI|ANTHROPIC|GEMINI|GOOGLE|DASHSCOPE|BAILIAN|QWEN)_(?:\w+_)?(?:API_KEY|BASE_URL|MODEL|WIRE_API)$/,
  /^GOOGLE_(?:CLOUD_PROJECT|CLOUD_LOCATION|GENAI_USE_VERTEXAI|APPLICATION_CREDENTIALS)$/,
  /^QWEN_(?:OAUTH|DEFAULT_AUTH_TYPE|STREAM_\w+|CODE_(?:MAX_OUTPUT_TOKENS|UNATTENDED_RETRY|API_TIMEOUT_MS|MODELS_DEV\w*))$/,
  /^(?:QWEN_TELEMETRY_\w+|QWEN_USAGE_STATISTICS_ENABLED|OTEL_\w+|DO_NOT_TRACK)$/,
];

type Section = Record<string, unknown>;

export interface OwnerModel {
  readonly settings: Section;
  readonly env: Record<string, string | undefined>;
}

/** All that the guests' agent gets of the owner's: what it takes to use the same model as an agent in `workspace`. */
export function ownerModel(workspace: string): OwnerModel {
  const { defaults, system } = systemSettingsPaths();
  // An owner who uses folder trust may distrust this project, which must then not choose where the key is sent.
  const usesTrust = readSettingsFiles([defaults, userSettingsPath(), system]).some(
    (each) => trustSchema.safeParse(each).success,
  );
  const project = usesTrust ? [] : [workspaceSettingsPath(workspace)];
  const layers = readSettingsFiles([defaults, userSettingsPath(), ...project, system]);
  const settings = layers.map((layer): Section => modelSettingsSchema.parse(layer)).reduce(mergeSettings, {});

  const envFiles = [...projectEnvFiles(workspace).slice(0, usesTrust ? 0 : 1), ...homeEnvFiles()];
  const weakestFirst = [...layers.map(({ env = {} }) => env), ...envFiles.map(readEnv).reverse(), process.env];
  const named = variablesNamedIn(settings);
  const isPassed = (name: string) => named.has(name) || PASSED_VARIABLES.some((pattern) => pattern.test(name));
  const variables = weakestFirst.flatMap((each) => Object.entries(each));
  return { settings, env: Object.fromEntries(variables.filter(([name, value]) => value && isPassed(name))) };
}

function variablesNamedIn(settings: Section): Set<string | undefined> {
  const references = (text: string) => [...text.matchAll(/\$\{?(\w+)/g)].map(([, name]) => name);
  return new Set(stringsIn(settings).flatMap(({ key, text }) => (key === "envKey" ? [text] : references(text))));
}

const isSection = (value: unknown): value is Section => value?.constructor === Object;

/** Sections are merged key by key. Any other value is replaced whole. */
export function mergeSettings(weaker: Section, stronger: Section): Section {
  const merged = { ...weaker };
  for (const [key, value] of Object.entries(stronger)) {
    const earlier = merged[key];
    merged[key] = isSection(earlier) && isSection(value) ? mergeSettings(earlier, value) : value;
  }
  return merged;
}
