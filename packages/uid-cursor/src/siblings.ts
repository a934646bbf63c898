import * as z from "zod";
import type { ReadPosition } from "./last-read.ts";
import { cursorOf, uidStateShape } from "./state.ts";
import type { MailRef } from "./ticket.ts";

const siblingSchema = z.object(uidStateShape).pick({
  uidValidity: true,
  lastUid: true,
  recent: true,
  queued: true,
  baseline: true,
  raised: true,
  lastRead: true,
});

interface Sibling extends ReadPosition {
  /** The UID above which it took mail to run. 0 when it kept no record: it may then have run anything. */
  readonly baselineUid: number;
  /** The UID above which it has dealt with all mail up to its cursor, but for `untold`. */
  readonly settledAfter: number;
  /** Mail that its baseline passed over, and whose sender it has yet to tell. */
  readonly untold: ReadonlySet<number>;
}

/** What other owners of the same mailbox have read. Kept in memory: their files are the record. */
export class Siblings {
  readonly identities = new Set<string>();
  readonly #siblings: Sibling[] = [];

  get positions(): readonly ReadPosition[] {
    return this.#siblings;
  }

  add(state: unknown): boolean {
    const parsed = siblingSchema.safeParse(state).data;
    if (!parsed) return false;
    const { recent, queued, baseline, ...position } = parsed;
    for (const identity of recent) this.identities.add(identity);
    const start = baseline?.uidValidity === position.uidValidity ? baseline : undefined;
    const baselineUid = start?.uid ?? 0;
    const untold = queued.filter((entry) => entry.passedOver && entry.uidValidity === undefined);
    this.#siblings.push({
      ...position,
      baselineUid,
      settledAfter: start?.passedOverAfter ?? baselineUid,
      untold: new Set(untold.map(({ uid }) => uid)),
    });
    return true;
  }

  haveSettled({ uid, uidValidity }: MailRef): boolean {
    return this.#under(uidValidity).some(
      (sibling) => uid > sibling.settledAfter && uid <= cursorOf(sibling) && !sibling.untold.has(uid),
    );
  }

  havePassedOver({ uid, uidValidity }: MailRef): boolean {
    return this.#under(uidValidity).some(({ baselineUid }) => uid <= baselineUid);
  }

  #under(uidValidity: string): Sibling[] {
    return this.#siblings.filter((sibling) => sibling.uidValidity === uidValidity);
  }
}
