import type { Hoodiecrow } from "./hoodiecrow.ts";

const FETCHES = ["FETCH", "UID FETCH"];

/** RFC 9738: a fetch of more than `limit` mails is answered for the highest UIDs only, newest first, and with an OK. */
export function limitMessages(server: Hoodiecrow, limit: number): void {
  server.registerCapability(`MESSAGELIMIT=${limit}`);
  const wholeRange = server.getMessageRange.bind(server);
  /** hoodiecrow answers a fetch in one synchronous run, so this belongs to the next tagged response. */
  let lowestUid: number | undefined;

  server.getMessageRange = (...args) => {
    const range = wholeRange(...args);
    if (range.length <= limit) return range;
    const kept = range.slice(-limit);
    lowestUid = kept[0]?.[1].uid;
    return kept.reverse();
  };
  server.outputHandlers.push((_connection, response, _description, command) => {
    if (lowestUid === undefined || response.tag !== command?.tag) return;
    if (FETCHES.includes(command.command.toUpperCase())) {
      response.attributes = [{ type: "TEXT", value: `[MESSAGELIMIT ${limit} ${lowestUid}] Partial results` }];
    }
    lowestUid = undefined;
  });
}
