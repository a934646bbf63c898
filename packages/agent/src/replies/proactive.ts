import { createHash } from "node:crypto";
import { isAllowed, isNoReply } from "@mail/sender-policy";
import type { Thread, ThreadRoutes } from "@mail/thread-routes";
import type { AgentSettings } from "../settings.ts";
import { unbegunThread } from "./replies.ts";

/** Where mail that nobody asked for may go. */
export type Target =
  | { readonly kind: "allowed"; readonly thread: Thread; readonly tag: "proactive" | "proactive-in-thread" }
  | { readonly kind: "refused"; readonly reason: string };

/** Such mail goes to its exact target or fails: there is no other recipient, and no other thread. */
export function proactiveTarget(
  address: string,
  threadId: string | undefined,
  routes: ThreadRoutes,
  settings: AgentSettings,
): Target {
  const to = address.toLowerCase();
  const refused = (reason: string): Target => ({ kind: "refused", reason });
  if (!settings.proactiveRecipients.includes(to)) return refused("the address is not in proactiveRecipients");
  if (isNoReply(to)) return refused("it is a no-reply address");
  if (!threadId) {
    const ownId = createHash("sha256").update(to).digest("hex");
    return { kind: "allowed", thread: unbegunThread(to, ownId, `Message from ${settings.name}`), tag: "proactive" };
  }
  if (!isAllowed(to, settings)) return refused("the sender is no longer allowed");
  const thread = routes.find(to, threadId);
  if (!thread) return refused("the thread is unknown, or no longer saved");
  return { kind: "allowed", thread, tag: "proactive-in-thread" };
}
