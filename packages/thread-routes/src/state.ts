import { randomBytes } from "node:crypto";
import * as z from "zod";

export const MAX_ROUTES = 256;
export const MAX_IDS = 64;
export const MAX_REFERENCES = 30;
export const MAX_SUBJECT_LENGTH = 200;

const routeSchema = z.object({
  sender: z.string(),
  threadId: z.string().regex(/^[0-9a-f]{64}$/),
  parent: z.string(),
  references: z.array(z.string()).min(1).max(MAX_REFERENCES),
  subject: z.string().max(MAX_SUBJECT_LENGTH),
  ids: z.array(z.string()).min(1).max(MAX_IDS),
});

const newKey = () => randomBytes(16).toString("hex");

export const routesStateShape = {
  routes: z.array(routeSchema).max(MAX_ROUTES),
  messageIdKey: z.string().min(1).default(newKey),
};

export type Route = z.infer<typeof routeSchema>;

export interface RoutesState {
  /** Oldest first. */
  routes: Route[];
  /** Signs our Message-IDs. */
  messageIdKey: string;
}

export function emptyRoutesState(): RoutesState {
  return { routes: [], messageIdKey: newKey() };
}
