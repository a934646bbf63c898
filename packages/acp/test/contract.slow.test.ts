import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createHost, hostDirectory } from "@mail/testkit";
import { describeHostContract } from "@mail/testkit/host-contract";
import { AcpHost } from "../src/index.ts";

describeHostContract("AcpHost on a real agent", async (model) => {
  const scratch = await createHost({ model });
  const pidFile = join(scratch.home, "agent.pid");
  const program = [process.execPath, join(hostDirectory("stable"), "cli.js"), "--acp"];
  const host = new AcpHost({
    agent: {
      command: "sh",
      args: ["-c", 'echo $$ > "$0"; exec "$@"', pidFile, ...program],
      cwd: scratch.workspace,
      env: { ...scratch.env, QWEN_CODE_NO_RELAUNCH: "true" },
    },
    mode: "default",
    dialect: { closeMethod: "qwen/control/session/close" },
  });
  return {
    host,
    workspace: scratch.workspace,
    killAgent: () => void process.kill(Number(readFileSync(pidFile, "utf8")), "SIGKILL"),
    async close() {
      await host.close();
      await scratch.close();
    },
  };
});
