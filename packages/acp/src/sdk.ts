// Loaded on demand. A bundler keeps only what is named here, where a dynamic import of the SDK would keep all of it.
export { client, ndJsonStream, PROTOCOL_VERSION } from "@agentclientprotocol/sdk";
