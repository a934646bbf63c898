import { setTimeout as sleep } from "node:timers/promises";
import { imapKinds, type SmtpFault, type SmtpStage, waitUntil } from "@mail/testkit";
import { type Audit, audit } from "./audit.ts";
import type { ChannelProcess } from "./channel-process.ts";
import { KeptReplies } from "./evidence.ts";
import { Random } from "./random.ts";
import { hasWork, type Mode, openRig, type Rig, type RigOptions } from "./rig.ts";
import { PEOPLE, Traffic } from "./traffic.ts";

/** When a life ends: inside the agent, with a reply on the wire, at a write, or after some time. */
const AIMS = { agent: 2, wire: 2, write: 3, time: 3 };
const CLEAN_STOP_PERCENT = 8;
const SMTP_FAULT_PERCENT = 2;
const CUT_PERCENT = 20;
/** Of the time from a start, and of the crash points, about as much as one batch of mail takes. */
const BUSY_MILLISECONDS = 400;
const BUSY_CRASH_POINTS = 40;
/** A life whose aim never comes ends with its backlog, or after this long. */
const MAX_WAIT_MILLISECONDS = 5_000;
const POLL_MILLISECONDS = 20;
const DRAIN_MILLISECONDS = 120_000;

export interface SoakOptions extends Pick<RigOptions, "mutate"> {
  readonly seed: number;
  readonly kills: number;
  /** Confirmations come on top. */
  readonly mails: number;
  readonly onKill?: (kills: number) => void;
}

export interface SoakResult extends Audit {
  readonly counts: Soak["counts"] & { mails: number; runs: number; replies: number };
  readonly log: string;
}

export async function runSoak(options: SoakOptions): Promise<SoakResult> {
  const rig = await openRig({ ...options, imapKind: imapKinds.at(-1), allowedUsers: PEOPLE });
  try {
    return await new Soak(rig, options).run();
  } finally {
    await rig.close();
  }
}

class Soak {
  readonly counts = { kills: 0, killsWithWorkInFlight: 0, cleanStops: 0, halts: 0, smtpFaults: 0, cuts: 0 };
  readonly #rig: Rig;
  readonly #options: SoakOptions;
  readonly #traffic: Traffic;
  readonly #plan: Random;
  readonly #faults: Random;
  readonly #kept = new KeptReplies();
  readonly #violations: string[] = [];

  constructor(rig: Rig, options: SoakOptions) {
    this.#rig = rig;
    this.#options = options;
    this.#traffic = new Traffic(rig, new Random(options.seed, "mail"));
    this.#plan = new Random(options.seed, "lives");
    this.#faults = new Random(options.seed, "faults");
  }

  async run(): Promise<SoakResult> {
    const { kills, mails, onKill } = this.#options;
    const [rig, traffic, counts] = [this.#rig, this.#traffic, this.counts];
    await rig.baseline();
    for (let unsent = mails; counts.kills < kills; ) {
      const batch = Math.ceil(unsent / (kills - counts.kills));
      unsent -= batch;
      const signal = this.#plan.percent(CLEAN_STOP_PERCENT) && counts.kills < kills - 1 ? "SIGTERM" : "SIGKILL";
      await this.#live(batch, signal);
      if (signal === "SIGTERM") counts.cleanStops++;
      else {
        if (hasWork(rig.state())) counts.killsWithWorkInFlight++;
        counts.kills++;
        onKill?.(counts.kills);
      }
    }
    await this.#drain();
    const { fates, violations } = await audit(rig, traffic, this.#kept.replies);
    const log = rig.log();
    counts.halts = log.match(/^"pending" /gm)?.length ?? 0;
    return {
      counts: { ...counts, mails: traffic.delivered, runs: rig.runs().length, replies: rig.smtp.received.length },
      fates,
      violations: [...this.#violations, ...violations],
      log,
    };
  }

  async #live(batch: number, signal: "SIGKILL" | "SIGTERM"): Promise<void> {
    const [rig, traffic, plan] = [this.#rig, this.#traffic, this.#plan];
    const life = rig.nextLife();
    const mode = plan.pick<Mode>(["halt", "notify"]);
    const cutAfter = plan.percent(CUT_PERCENT) ? plan.below(BUSY_MILLISECONDS / 4) : undefined;
    const late = plan.below(Math.ceil(batch / 2));
    // If every life ended early, a backlog would grow, and few mails would get as far as their answer.
    const catchesUp = this.#backlog() > batch;
    if (catchesUp) {
      rig.smtp.fault = (stage) => this.#smtpFault(stage);
      await rig.startAndReconcile(life, mode);
      await this.#untilBacklogIs(batch / 3, life);
    }
    const moment = await this.#aim(life, batch, signal);
    await traffic.confirmHolds();
    await traffic.send(batch - late);
    const overdue = Promise.resolve(catchesUp || rig.startAndReconcile(life, mode)).then(async () => {
      await traffic.send(late);
      // Only now: a first connection that is cut rightly stops the start.
      if (cutAfter !== undefined) await sleep(cutAfter).then(() => life.alive && this.#cut());
      await this.#untilBacklogIs(1, life);
    });
    await Promise.race([moment(), overdue, life.exited]);
    await this.#end(life, signal);
    await overdue;
  }

  #backlog(): number {
    const { lastUid, queued, pending, spool } = this.#rig.state();
    return this.#traffic.delivered - lastUid + queued.length + pending.length + spool.length;
  }

  async #untilBacklogIs(mails: number, life: ChannelProcess): Promise<void> {
    const deadline = performance.now() + MAX_WAIT_MILLISECONDS;
    while (life.alive && performance.now() < deadline && this.#backlog() > mails) await sleep(POLL_MILLISECONDS);
  }

  /** Sets the trap. The returned function waits for the moment to strike. */
  async #aim(life: ChannelProcess, batch: number, signal: string): Promise<() => Promise<unknown>> {
    const plan = this.#plan;
    const aim = signal === "SIGKILL" ? plan.weighted(AIMS) : plan.pick(["agent", "wire"]);
    const onWire = Promise.withResolvers<void>();
    const nth = 1 + plan.below(Math.ceil(batch * 0.7) || 1);
    let sends = 0;
    this.#rig.smtp.fault = async (stage) => {
      if (aim !== "wire" || stage !== "data" || ++sends !== nth) return this.#smtpFault(stage);
      // The server keeps the mail, and the channel never hears that it did.
      onWire.resolve();
      await life.exited;
      return undefined;
    };
    // Each order also waits for the process to load, which must not count as time of its life.
    await life.order({ kind: "stall", atRun: aim === "agent" ? nth : 0 });
    if (aim === "write") await life.order({ kind: "crash", atPoint: 1 + plan.below(BUSY_CRASH_POINTS) });
    const delay = plan.below(BUSY_MILLISECONDS);
    return () => (aim === "time" ? sleep(delay) : Promise.race([life.stalled, onWire.promise]));
  }

  #smtpFault(stage: SmtpStage): SmtpFault {
    const faults: Partial<Record<SmtpStage, SmtpFault[]>> = {
      connect: [{ code: 421 }],
      to: [{ code: 451 }, { code: 550 }, "drop"],
      data: [{ code: 451 }, { code: 554 }, "drop"],
    };
    const choices = faults[stage];
    if (!choices || !this.#faults.percent(SMTP_FAULT_PERCENT)) return undefined;
    this.counts.smtpFaults++;
    return this.#faults.pick(choices);
  }

  #cut(): void {
    this.counts.cuts++;
    this.#rig.cutConnections();
  }

  async #end(life: ChannelProcess, signal: "SIGKILL" | "SIGTERM"): Promise<void> {
    const code = await life.end(signal);
    if (code) this.#violations.push(`the process ended by itself, with code ${code}:\n${life.output.slice(-2000)}`);
    this.#kept.collect(this.#rig);
  }

  /** A last life with no faults, in which all that is certain must get done. */
  async #drain(): Promise<void> {
    const [rig, traffic] = [this.#rig, this.#traffic];
    const life = rig.nextLife();
    rig.smtp.fault = undefined;
    await rig.startAndReconcile(life, "notify");
    const isDrained = async () => {
      if (!rig.isIdle(traffic.delivered)) return false;
      await rig.smtp.settled();
      return (await traffic.confirmHolds()) === 0;
    };
    await waitUntil(isDrained, DRAIN_MILLISECONDS).catch(() => this.#violations.push("the channel did not drain"));
    await this.#end(life, "SIGTERM");
  }
}
