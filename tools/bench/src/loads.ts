import type { Signer } from "@mail/testkit";
import { MIB } from "./mails.ts";
import { count, type Options } from "./report.ts";

export interface Load {
  /** For `--only`. */
  readonly name: string;
  readonly tasks: number;
  /** Mails from strangers, ahead of the tasks. */
  readonly junk?: number;
  /** Mails that are in the folder before the first start. */
  readonly old?: number;
  readonly roundTripMilliseconds?: number;
  readonly attachmentBytes?: number;
  readonly fullState?: boolean;
  /** Signs each task, in place of the provider's verdict. */
  readonly signer?: Signer;
}

/** `target` is the least speed-up over the built-in channel. */
export const LOADS: readonly (Load & { readonly target: number })[] = [
  { name: "loopback", tasks: 300, target: 3 },
  { name: "delayed", tasks: 150, roundTripMilliseconds: 30, target: 3 },
  { name: "strangers", tasks: 1, junk: 500, roundTripMilliseconds: 30, target: 15 },
  { name: "full-state", tasks: 150, fullState: true, target: 3 },
  { name: "large", tasks: 12, attachmentBytes: 4 * MIB, target: 2 },
];

export function resized<Given extends Load>(load: Given, { sized }: Options): Given {
  const { tasks, junk, old } = load;
  return { ...load, tasks: sized(tasks), junk: junk && sized(junk), old: old && sized(old) };
}

/** The loads that `--only` lets run, at the size that `--size` gives them. */
export function chosenLoads<Given extends Load>(loads: readonly Given[], options: Options): Given[] {
  return loads.filter(({ name }) => options.wants(name)).map((load) => resized(load, options));
}

export function describeLoad(load: Load): string {
  const parts = [
    load.old && `a folder of ${count(load.old)}`,
    load.junk && `${count(load.junk)} from strangers`,
    `${count(load.tasks)} ${load.tasks === 1 ? "task" : "tasks"}`,
    load.attachmentBytes && `${load.attachmentBytes / MIB} MiB attached`,
    load.fullState && "state at its limits",
    load.signer && "DKIM signature only",
    load.roundTripMilliseconds && `${load.roundTripMilliseconds} ms round trip`,
  ];
  return `${load.name}: ${parts.filter(Boolean).join(", ")}`;
}
