import type { Secrets } from "@mail/account";
import { type Log, oneLine } from "@mail/agent";

/** Each call writes one line. Text from a mail or a server can neither break it nor reveal a secret. */
export function createLog(channel: string, secrets: Secrets): Log {
  return (line) => {
    process.stderr.write(`${oneLine(secrets.redact(`[Channel:${channel}] ${line}`))}\n`);
  };
}
