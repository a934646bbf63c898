export type { RequestPermissionRequest, RequestPermissionResponse, SessionUpdate } from "@agentclientprotocol/sdk";
export { toPermissionRequest } from "./permission-request.ts";
export { UpdateReader } from "./update-reader.ts";
