import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type Model, type ModelAnswer, startModel } from "./model.ts";
import { type HostUnderTest, openSession } from "./session-driver.ts";
import { waitUntil } from "./support.ts";

export { type DrivenSession, openSession } from "./session-driver.ts";

export interface ContractRig {
  /** Its agent is Qwen Code in the asking mode, and talks to the model that `setUp` was given. */
  readonly host: HostUnderTest;
  readonly workspace: string;
  /** Ends the agent's process as a crash would. */
  killAgent(): void | Promise<void>;
  close(): Promise<void>;
}

const shell = (command: string) => ({ tool: "run_shell_command", args: { command } });

/** What the engine relies on in every `AgentHost`. `setUp` runs once, and the tests share its agent. */
export function describeHostContract(name: string, setUp: (model: Model) => Promise<ContractRig>): void {
  describe(`${name} keeps the host contract`, () => {
    let model: Model;
    let rig: ContractRig;

    beforeAll(async () => {
      model = await startModel();
      rig = await setUp(model);
    }, 180_000);

    afterAll(async () => {
      await rig?.close();
      await model?.close();
    });

    const open = (resume?: string) => openSession(rig.host, { workspace: rig.workspace, resume });
    const lastRequest = () => JSON.stringify(model.requests.at(-1)?.messages);

    /** One answer for each request of the next turn. */
    function script(...answers: ModelAnswer[]): void {
      model.script = () => answers.shift() ?? { text: "The script has ended." };
    }

    /** Resolves when the model has a request, which it never answers. */
    function stall(): Promise<void> {
      return new Promise((asked) => {
        model.script = () => new Promise(() => asked());
      });
    }

    it("tells of whole messages and of steps, in their order", async () => {
      const path = join(rig.workspace, "notes.txt");
      writeFileSync(path, "The parcel is blue.");
      script({ text: "I will look.", tool: "read_file", args: { file_path: path } }, { text: "It is blue." });
      const driven = await open();

      expect(await driven.run("Which colour?")).toEqual({ kind: "done" });

      expect(driven.session.cwd).toBe(rig.workspace);
      expect(driven.events).toMatchObject([
        { kind: "text", text: "I will look." },
        { kind: "step", step: { action: "read", subject: path, status: "running" } },
        { kind: "step", step: { action: "read", subject: path, status: "done" } },
        { kind: "text", text: "It is blue." },
      ]);
      await driven.session.close();
    });

    it("runs a call only once it is approved", async () => {
      const path = join(rig.workspace, "approved.txt");
      const command = "echo yes > approved.txt";
      script({ text: "I need a file.", ...shell(command) }, { text: "Written." });
      const driven = await open();

      const turn = driven.run("Write it");
      const request = await driven.request();
      expect(request).toMatchObject({ kind: "permission", call: { input: { command } } });
      expect(request.details).toContain(command);
      expect(driven.events).toMatchObject([{ kind: "text", text: "I need a file." }, { kind: "request" }]);
      expect(existsSync(path)).toBe(false);

      expect(await request.respond("once")).toBe(true);
      expect(await turn).toEqual({ kind: "done" });
      expect(readFileSync(path, "utf8")).toBe("yes\n");
      expect(driven.events.slice(2)).toMatchObject([
        { kind: "step", step: { action: "command", subject: command, status: "running" } },
        { kind: "step", step: { action: "command", subject: command, status: "done" } },
        { kind: "text", text: "Written." },
      ]);
      expect(await request.respond("once")).toBe(false);
      await driven.session.close();
    });

    it("skips a call that is denied, and goes on with the next prompt", async () => {
      script(shell("echo no > denied.txt"));
      const driven = await open();

      const turn = driven.run("Write it");
      expect(await (await driven.request()).respond("deny")).toBe(true);

      expect(await turn).toEqual({ kind: "done" });
      expect(existsSync(join(rig.workspace, "denied.txt"))).toBe(false);
      expect(driven.steps()).toMatchObject([{ action: "command", status: "skipped" }]);
      script({ text: "Then I will not." });
      expect(await driven.run("Leave it")).toEqual({ kind: "done" });
      expect(driven.texts().at(-1)).toBe("Then I will not.");
      await driven.session.close();
    });

    it("cancels a turn that waits for the model, and is then ready for another", async () => {
      const driven = await open();
      const cancel = new AbortController();
      const asked = stall();

      const turn = driven.run("Think for long", cancel.signal);
      await asked;
      cancel.abort();

      expect(await turn).toEqual({ kind: "cancelled" });
      script({ text: "Here again." });
      expect(await driven.run("Are you there?")).toEqual({ kind: "done" });
      expect(driven.texts()).toEqual(["Here again."]);
      await driven.session.close();
    });

    it("cancels a turn that waits for an approval, which then comes too late", async () => {
      script(shell("echo late > late.txt"));
      const driven = await open();
      const cancel = new AbortController();

      const turn = driven.run("Write it", cancel.signal);
      const request = await driven.request();
      cancel.abort();

      expect(await turn).toEqual({ kind: "cancelled" });
      expect(await request.respond("once")).toBe(false);
      expect(existsSync(join(rig.workspace, "late.txt"))).toBe(false);
      await driven.session.close();
    });

    it("gives the cause when the model fails, and says when its context is full", async () => {
      const driven = await open();

      model.script = () => ({ status: 400, message: "No such model here" });
      const failed = await driven.run("Hello");
      expect(failed).toMatchObject({ kind: "failed", cause: expect.stringContaining("No such model here") });
      expect(failed.contextFull).toBeFalsy();

      model.script = () => ({ status: 400, message: "This model's maximum context length is 8192 tokens." });
      expect(await driven.run("Hello again")).toMatchObject({ kind: "failed", contextFull: true });
      await driven.session.close();
    });

    it("resumes a closed session with its history, and replays none of it", async () => {
      const path = join(rig.workspace, "word.txt");
      writeFileSync(path, "The word is marzipan.");
      script({ tool: "read_file", args: { file_path: path } }, { text: "I have read it." });
      const first = await open();
      await first.run("Read the word");
      await first.session.close();

      const second = await open(first.session.id);
      script({ text: "I remember." });
      await second.run("What was it?");

      expect(second.session.id).toBe(first.session.id);
      expect(second.events).toEqual([{ kind: "text", text: "I remember." }]);
      expect(lastRequest()).toContain("The word is marzipan.");
      await second.session.close();
    });

    it("calls an unknown session lost", async () => {
      await expect(open(randomUUID())).rejects.toMatchObject({ cause: { kind: "lost" } });
    });

    it("fails the turn when the agent dies, and resumes the session afterwards", async () => {
      script({ text: "Noted: nougat." });
      const first = await open();
      await first.run("Note a word");
      const asked = stall();
      const turn = first.run("Think for long");
      await asked;

      await rig.killAgent();

      expect(await turn).toMatchObject({ kind: "failed" });
      await waitUntil(() => first.events.some(({ kind }) => kind === "died"));
      await first.session.close();
      const second = await open(first.session.id);
      script({ text: "Back." });
      expect(await second.run("Go on")).toEqual({ kind: "done" });
      expect(lastRequest()).toContain("Noted: nougat.");
      await second.session.close();
    });
  });
}
