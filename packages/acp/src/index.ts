export type { RequestPermissionRequest, RequestPermissionResponse, SessionUpdate } from "@agentclientprotocol/sdk";
export { AcpHost, type AcpHostOptions } from "./acp-host.ts";
export type { AgentCommand } from "./agent-process.ts";
export type { CallAgent, Dialect } from "./dialect.ts";
export { needsSignIn, saysContextIsFull } from "./errors.ts";
export { toPermissionRequest } from "./permission-request.ts";
export { UpdateReader } from "./update-reader.ts";
