import { setTimeout as sleep } from "node:timers/promises";
import type { MailState } from "@mail/agent";
import { imapKinds, scratchDirectory, waitUntil } from "@mail/testkit";
import { type Audit, audit } from "./audit.ts";
import type { ChannelProcess } from "./channel-process.ts";
import { KeptReplies } from "./evidence.ts";
import { Random } from "./random.ts";
import { hasWork, type Mode, openRig, type Rig, type RigOptions } from "./rig.ts";
import { OVER_QUOTA, SmtpFaults } from "./smtp-faults.ts";
import { PEOPLE, Traffic } from "./traffic.ts";

/** When a life ends: inside the agent, with a reply on the wire, at a write, or after some time. */
const AIMS = { agent: 2, wire: 2, write: 3, time: 3 };
const CLEAN_STOP_PERCENT = 8;
const CUT_PERCENT = 20;
/** What else goes wrong. The lives take these in turn, so that a short soak meets each. */
const TROUBLES = ["none", "imap-down", "none", "ENOSPC", "none", "clock", "over-quota", "none", "EROFS"] as const;
/** An outage or a broken disk lasts up to this long. */
const TROUBLE_MILLISECONDS = 300;
const CLOCK_STEP_MILLISECONDS = 3_600_000;
/** A slow backlog and a new baseline need a drained channel, so they come only this often, and at the end. */
const KILLS_PER_ROUND = 200;
/** More tasks than there are slots, each longer than a newcomer would wait for one. */
const SLOW_BACKLOG = { tasks: 45, workMilliseconds: 2_300 };
const UNREAD_TASKS = 6;
const BASELINE_KILLS = 3;
/** About as many as a baseline and its notices take. */
const BASELINE_CRASH_POINTS = 8;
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
  /** Uses the embedded IMAP server, and makes it answer a fetch for three mails at most. */
  readonly truncateFetches?: boolean;
  /** Leaves out the slow backlogs and the new baselines, which take long. */
  readonly killsOnly?: boolean;
  readonly onKill?: (kills: number) => void;
}

export interface SoakResult extends Audit {
  readonly counts: Soak["counts"] & SmtpFaults["counts"] & { mails: number; runs: number; replies: number };
  readonly log: string;
}

export async function runSoak(options: SoakOptions): Promise<SoakResult> {
  const server = options.truncateFetches ? { messageLimit: 3 } : { imapKind: imapKinds.at(-1) };
  const rig = await openRig({ ...options, ...server, allowedUsers: PEOPLE });
  try {
    return await new Soak(rig, options).run();
  } finally {
    await rig.close();
  }
}

class Soak {
  readonly counts = {
    kills: 0,
    killsWithWorkInFlight: 0,
    cleanStops: 0,
    halts: 0,
    cuts: 0,
    imapOutages: 0,
    diskFaults: 0,
    clockSteps: 0,
    slowBacklogs: 0,
    newBaselines: 0,
  };
  readonly #rig: Rig;
  readonly #options: SoakOptions;
  readonly #traffic: Traffic;
  readonly #plan: Random;
  readonly #smtpFaults: SmtpFaults;
  readonly #kept = new KeptReplies();
  readonly #violations: string[] = [];

  constructor(rig: Rig, options: SoakOptions) {
    this.#rig = rig;
    this.#options = options;
    this.#traffic = new Traffic(rig, new Random(options.seed, "mail"));
    this.#plan = new Random(options.seed, "lives");
    this.#smtpFaults = new SmtpFaults(new Random(options.seed, "faults"));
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
        if (counts.kills % KILLS_PER_ROUND === 0 || counts.kills === kills) await this.#endRound();
      }
    }
    const { fates, violations } = await audit(rig, traffic, this.#kept.replies);
    const log = rig.log();
    counts.halts = log.match(/^"pending" /gm)?.length ?? 0;
    return {
      counts: {
        ...counts,
        ...this.#smtpFaults.counts,
        mails: traffic.delivered,
        runs: rig.runs().length,
        replies: rig.smtp.received.length,
      },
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
    const trouble = TROUBLES[(this.counts.kills + this.counts.cleanStops) % TROUBLES.length];
    this.#smtpFaults.setOverQuota(false);
    // If every life ended early, a backlog would grow, and few mails would get as far as their answer.
    const catchesUp = this.#backlog() > batch;
    if (catchesUp) {
      rig.smtp.fault = (stage, info) => this.#smtpFaults.at(stage, info);
      await rig.startAndReconcile(life, mode);
      await this.#untilBacklogIs(batch / 3, life);
    }
    const moment = await this.#aim(life, batch, signal);
    await traffic.confirmHolds();
    await traffic.send(batch - late);
    this.#smtpFaults.setOverQuota(trouble === "over-quota");
    // A connection that is open already would not meet a refusal of its greeting or its login.
    if (trouble === "over-quota") rig.smtp.cutConnections();
    rig.setImapDown(trouble === "imap-down");
    const troubleLasts = plan.below(TROUBLE_MILLISECONDS);
    const overdue = Promise.resolve(catchesUp || rig.startAndReconcile(life, mode)).then(async () => {
      await this.#afterStart(life, trouble, troubleLasts);
      await traffic.send(late);
      if (cutAfter !== undefined) await sleep(cutAfter).then(() => life.alive && this.#cut());
      // Over its quota the account can send nothing, so the backlog would not shrink.
      if (trouble === "over-quota") await this.#until(() => life.output.includes(OVER_QUOTA), life);
      else await this.#untilBacklogIs(1, life);
    });
    await Promise.race([overdue, life.exited, ...(trouble === "over-quota" ? [] : [moment()])]);
    await this.#end(life, signal);
    await overdue;
  }

  async #afterStart(life: ChannelProcess, trouble: (typeof TROUBLES)[number] | undefined, milliseconds: number) {
    if (!life.alive) return this.#rig.setImapDown(false);
    switch (trouble) {
      case "imap-down":
        this.counts.imapOutages++;
        await sleep(milliseconds);
        return this.#rig.setImapDown(false);
      case "ENOSPC":
      case "EROFS":
        this.counts.diskFaults++;
        return life.order({ kind: "break-disk", code: trouble, milliseconds });
      case "clock":
        this.counts.clockSteps++;
        return life.order({ kind: "set-clock-back", milliseconds: CLOCK_STEP_MILLISECONDS });
    }
  }

  async #endRound(): Promise<void> {
    await this.#traffic.completeSeries();
    await this.#drain();
    if (this.#options.killsOnly) return;
    this.counts.slowBacklogs++;
    await this.#traffic.sendTasks("task", SLOW_BACKLOG.tasks, SLOW_BACKLOG.workMilliseconds);
    await this.#drain((life) => this.#putOffAndSetClockBack(life));
    await this.#moveAwayAndBack();
  }

  /** Tasks arrive, and the channel then starts in another workspace, where its first lives are killed at a write. */
  async #moveAwayAndBack(): Promise<void> {
    const rig = this.#rig;
    const home = rig.cwd;
    this.counts.newBaselines++;
    await this.#traffic.sendTasks("unread", UNREAD_TASKS);
    rig.cwd = scratchDirectory();
    for (let kills = 0; kills < BASELINE_KILLS; kills++) {
      const life = rig.nextLife();
      await life.order({ kind: "crash", atPoint: 1 + this.#plan.below(BASELINE_CRASH_POINTS) });
      await rig.startAndReconcile(life, "notify");
      await this.#untilBacklogIs(0, life);
      await this.#end(life, "SIGKILL");
    }
    await this.#drain();
    rig.cwd = home;
    await this.#drain();
  }

  /** Without the parts of a series, which may wait for others that are not sent yet. */
  #backlog(): number {
    const { lastUid, queued, pending, spool } = this.#rig.state();
    const waiting = queued.filter(({ note }) => (note as MailState | undefined)?.stage !== "gathering");
    return this.#traffic.delivered - lastUid + waiting.length + pending.length + spool.length;
  }

  #untilBacklogIs(mails: number, life: ChannelProcess): Promise<void> {
    return this.#until(() => this.#backlog() <= mails, life);
  }

  async #until(isReached: () => boolean, life: ChannelProcess): Promise<void> {
    const deadline = performance.now() + MAX_WAIT_MILLISECONDS;
    while (life.alive && performance.now() < deadline && !isReached()) await sleep(POLL_MILLISECONDS);
  }

  /** Sets the trap. The returned function waits for the moment to strike. */
  async #aim(life: ChannelProcess, batch: number, signal: string): Promise<() => Promise<unknown>> {
    const plan = this.#plan;
    const aim = signal === "SIGKILL" ? plan.weighted(AIMS) : plan.pick(["agent", "wire"]);
    const onWire = Promise.withResolvers<void>();
    const nth = 1 + plan.below(Math.ceil(batch * 0.7) || 1);
    let sends = 0;
    this.#rig.smtp.fault = async (stage, info) => {
      const fault = this.#smtpFaults.at(stage, info);
      if (fault || aim !== "wire" || stage !== "data" || ++sends !== nth) return fault;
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

  #cut(): void {
    this.counts.cuts++;
    this.#rig.cutConnections();
  }

  async #end(life: ChannelProcess, signal: "SIGKILL" | "SIGTERM"): Promise<void> {
    const code = await life.end(signal);
    if (code) this.#violations.push(`the process ended by itself, with code ${code}:\n${life.output.slice(-2000)}`);
    this.#kept.collect(this.#rig);
  }

  /** The next send is put off, and the clock is set back while it waits for its retry. */
  #putOffAndSetClockBack(life: ChannelProcess): void {
    const { smtp } = this.#rig;
    const usualFault = smtp.fault;
    smtp.fault = (stage, info) => {
      if (stage !== "to") return usualFault?.(stage, info);
      smtp.fault = usualFault;
      const order = { kind: "set-clock-back", milliseconds: CLOCK_STEP_MILLISECONDS } as const;
      void sleep(TROUBLE_MILLISECONDS).then(() => life.order(order));
      return { code: 451 };
    };
  }

  /** A life with no chance faults, in which all that is certain must get done. */
  async #drain(prepare?: (life: ChannelProcess) => void): Promise<void> {
    const [rig, traffic] = [this.#rig, this.#traffic];
    const life = rig.nextLife();
    rig.smtp.fault = (stage, info) => this.#smtpFaults.byRule(stage, info);
    prepare?.(life);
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
