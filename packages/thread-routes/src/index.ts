export { isAgentMessageId, withoutLabel } from "./message-id.ts";
export {
  type Location,
  type OutgoingHeaders,
  type RoutesOptions,
  type Thread,
  type Threading,
  ThreadRoutes,
} from "./routes.ts";
export { emptyRoutesState, type Route, type RoutesState, routesStateShape } from "./state.ts";
