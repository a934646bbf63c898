import { createHost, type Host, type HostOptions, startModel } from "@mail/testkit";
import { answerTo } from "./child/protocol.ts";
import { using } from "./servers.ts";

/** The real Qwen Code, not yet started, with a model that answers each task at once. */
export function withQwen<Result>(options: HostOptions, use: (qwen: Host) => Promise<Result>): Promise<Result> {
  return using(
    startModel(({ prompt }) => ({ text: answerTo(prompt) })),
    (model) => using(createHost({ ...options, model }), use),
  );
}
