import { chownSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as yieldToEvents } from "node:timers/promises";
import type { Owner } from "./dovecot-config.ts";
import type { RawMail } from "./imap-types.ts";

const MAILS_BETWEEN_YIELDS = 500;

/** Writes Dovecot's folder directly, which is far quicker than APPEND. */
export function createMaildir(path: string, owner: Owner) {
  for (const folder of ["", "tmp", "new", "cur"]) {
    mkdirSync(join(path, folder));
    chownSync(join(path, folder), owner.uid, owner.gid);
  }
  const write = (name: string, content: RawMail) => {
    writeFileSync(join(path, name), content);
    chownSync(join(path, name), owner.uid, owner.gid);
  };
  const createdSeconds = Math.floor(Date.now() / 1000);
  let delivered = 0;
  let uidValidity = createdSeconds;

  const renumber = () => {
    for (const name of readdirSync(path)) if (name.startsWith("dovecot")) rmSync(join(path, name), { force: true });
    write("dovecot-uidlist", `3 V${uidValidity++} N1\n`);
  };
  renumber();

  return {
    renumber,
    async deliver(mails: readonly RawMail[]): Promise<void> {
      const names: string[] = [];
      for (const mail of mails) {
        // Dovecot gives out UIDs in the order of the number after M.
        const name = `${createdSeconds}.M${++delivered}P1.test,S=${Buffer.byteLength(mail)}`;
        write(join("tmp", name), mail);
        if (names.push(name) % MAILS_BETWEEN_YIELDS === 0) await yieldToEvents();
      }
      for (const name of names) renameSync(join(path, "tmp", name), join(path, "new", name));
    },
  };
}
