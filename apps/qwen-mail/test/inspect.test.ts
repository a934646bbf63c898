import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory } from "@mail/testkit";
import { expect, test } from "vitest";
import { runCommand, startCommand } from "./rig.ts";
import { readJson } from "./steps.ts";

const corpus = join(import.meta.dirname, "../../../../shared/corpus");
const misread = join(corpus, "../reports");
const reportsOf = ({ stdout }) => stdout.trimEnd().split("\n").map(JSON.parse);

const squash = (text) => text.replace(/\s+/g, " ").trim();

function save(...sources) {
  const folder = scratchDirectory();
  return sources.map((source, index) => {
    writeFileSync(join(folder, `${index}.eml`), source);
    return join(folder, `${index}.eml`);
  });
}

test("fills in the text and the files of automatic mail too", async () => {
  const [file] = save(`Subject: Re: build
Auto-Submitted: auto-replied
Content-Type: multipart/mixed; boundary=b

--b

I am away.

On Mon, 5 Jan 2026 at 10:00, Agent <agent@example.com> wrote:
> Done.
--b
Content-Disposition: attachment; filename=note.txt

hello
--b--
`);
  const result = await runCommand(["inspect", "--json", file]);
  const [report] = reportsOf(result);
  expect(report).toMatchObject({ file, text: "I am away.", ignored: "auto-reply", error: null });
  expect(report.quoted).toContain("> Done.");
  expect(report.attachments).toEqual([{ name: "note.txt", mimeType: "text/plain", image: false, size: 5 }]);
  expect(result.code).toBe(0);
});

test("goes on after a missing file, a folder and an oversized mail", async () => {
  const [large, good] = save(`Subject: a\n\n${"x".repeat(10 * 1024 * 1024)}`, "Subject: a\n\nRun it");
  const result = await runCommand(["inspect", "--json", `${good}.gone`, scratchDirectory(), large, good]);
  const reports = reportsOf(result);
  expect(reports.map(({ error }) => error?.match(/ENOENT|EISDIR|maxMessageBytes/)[0])).toEqual([
    "ENOENT",
    "EISDIR",
    "maxMessageBytes",
    undefined,
  ]);
  expect(reports[3]).toMatchObject({ text: "Run it", ignored: null });
  expect(result.code).toBe(1);
});

test.each([[[]], [["--json"]]])("prints no control character raw with %j", async (flags) => {
  const [file] = save(
    "Subject: =?utf-8?Q?a=1B[2J?=\nContent-Type: text/plain; charset=utf-8\n\nb\x1b[31m\x9b\x7f\u202ec",
  );
  const { stdout } = await runCommand(["inspect", ...flags, file]);
  expect(stdout).toContain("[2J");
  expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
});

test("ends quietly when its reader has gone", async () => {
  const [file] = save(`Subject: a\n\n${"line\n".repeat(50_000)}`);
  const run = startCommand(["inspect", "--json", ...Array(20).fill(file)]);
  run.child.stdout.once("data", () => run.child.stdout.destroy());
  expect(await run.ended).toMatchObject({ code: 0, stderr: "" });
});

test.skipIf(!existsSync(corpus))("meets the targets on the public corpus", async () => {
  const cases = JSON.parse(readFileSync(join(corpus, "cases.json"), "utf8"));
  const files = save(
    ...cases.map(({ file, format, subject = "Re: task" }) => {
      const bytes = readFileSync(join(corpus, file));
      const type = format === "html" ? "html" : "plain";
      return format === "eml" ? bytes : `Subject: ${subject}\nContent-Type: text/${type}; charset=utf-8\n\n${bytes}`;
    }),
  );
  const reports = reportsOf(await runCommand(["inspect", "--json", ...files]));
  const scores = { reply: 0, mime: 0, automatic: 0 };
  for (const [index, { file, kind, mustContain = [], mustNotContain = [], attachments, ignored }] of cases.entries()) {
    const report = reports[index];
    const has = (words) => squash(report.text).includes(squash(words));
    expect(mustContain.every(has), file).toBe(true);
    const hasFiles = attachments === undefined || attachments === report.attachments.length;
    if (kind === "automatic" ? ignored === (report.ignored !== null) : hasFiles && !mustNotContain.some(has))
      scores[kind]++;
  }
  expect(scores.reply).toBeGreaterThanOrEqual(112);
  expect(scores.mime).toBe(51);
  expect(scores.automatic).toBeGreaterThanOrEqual(211);
});

test.skipIf(!existsSync(misread))("reads each kind of mail that was once misread", async () => {
  const cases = readJson(join(misread, "cases.json"));
  const reports = reportsOf(await runCommand(["inspect", "--json", ...cases.map(({ file }) => join(misread, file))]));
  expect(reports).toHaveLength(16);
  for (const [index, { file, mustContain, mustNotContain, attachments, ignored = false, orNoted }] of cases.entries()) {
    const report = reports[index];
    const has = (words) => squash(report.text).includes(squash(words));
    const isNoted = report.omitted.length > 0 || report.error !== null;
    if (!(orNoted && isNoted)) expect(mustContain.filter(has), file).toEqual(mustContain);
    expect(mustNotContain.filter(has), file).toEqual([]);
    expect(report.ignored !== null, file).toBe(ignored);
    if (attachments !== undefined) expect(report.attachments, file).toHaveLength(attachments);
  }
});

test("names a file that was saved in the wrong format", async () => {
  const files = save(Buffer.from("\uFEFFSubject: a\n\nRun it", "utf16le"), Buffer.from("d0cf11e0a1b11ae10000", "hex"));
  const reports = reportsOf(await runCommand(["inspect", "--json", ...files]));
  expect(reports.map(({ error }) => error)).toEqual([
    expect.stringContaining("UTF-16"),
    expect.stringContaining(".msg"),
  ]);
});

test("shows text that did not decode, and calls only an empty mail empty", async () => {
  const [garbled, quoting, empty] = save(
    Buffer.from("Subject: a\nContent-Type: text/plain; charset=utf-8\n\nFix the Gr\xf6\xdfe field", "latin1"),
    "Subject: Re: a\n\nOn Mon, 5 Jan 2026 at 10:00, Agent <agent@example.com> wrote:\n> Which one? The second\n",
    "Subject: Re: a\n\n",
  );
  const shown = async (file) => (await runCommand(["inspect", file])).stdout;
  expect(await shown(garbled)).toMatch(/did not decode.*Fix the Gr.+e field/s);
  expect(await shown(quoting)).toMatch(/All of its text is quoted.*The second/s);
  expect(await shown(quoting)).not.toContain("nothing would run");
  expect(await shown(empty)).toContain("nothing would run");
});
