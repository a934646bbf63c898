import type { SmtpFault, SmtpStage } from "@mail/testkit";
import type { Random } from "./random.ts";

/** The workspace file that some answers carry, and that the server never takes. */
export const REFUSED_FILE = "index.js";
export const OVER_QUOTA = "Daily user sending limit exceeded";

const FAULT_PERCENT = 2;
const STAGES: readonly SmtpStage[] = ["connect", "auth", "from", "to", "data"];
const CHANCE_FAULTS: Partial<Record<SmtpStage, SmtpFault[]>> = {
  connect: [{ code: 421 }],
  to: [{ code: 451 }, { code: 550 }, "drop"],
  data: [{ code: 451 }, { code: 554 }, "drop"],
};

/** How the provider's SMTP server misbehaves. */
export class SmtpFaults {
  readonly counts = { smtpFaults: 0, accountRefusals: 0, fileRefusals: 0 };
  readonly #random: Random;
  #overQuotaAt: SmtpStage | undefined;

  constructor(random: Random) {
    this.#random = random;
  }

  /** While it is true, one stage refuses everything with a 5xx about the account. */
  setOverQuota(isOver: boolean): void {
    this.#overQuotaAt = isOver ? this.#random.pick(STAGES) : undefined;
  }

  /** What the server does even on a good day. */
  byRule(stage: SmtpStage, { raw }: { readonly raw?: Buffer }): SmtpFault {
    if (stage !== "data" || !raw?.includes(`filename=${REFUSED_FILE}`)) return undefined;
    this.counts.fileRefusals++;
    return { code: 552, message: "5.7.0 Its content presents a potential security issue" };
  }

  at(stage: SmtpStage, info: { readonly raw?: Buffer }): SmtpFault {
    if (stage === this.#overQuotaAt) {
      this.counts.accountRefusals++;
      return { code: 550, message: `5.4.5 ${OVER_QUOTA}` };
    }
    return this.byRule(stage, info) ?? this.#byChance(stage);
  }

  #byChance(stage: SmtpStage): SmtpFault {
    const choices = CHANCE_FAULTS[stage];
    if (!choices || !this.#random.percent(FAULT_PERCENT)) return undefined;
    this.counts.smtpFaults++;
    return this.#random.pick(choices);
  }
}
