// Prints the time to read one mail of each shape and size. `node bench/run.ts <word>` runs the shapes with that word.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { normalizeMail, previewMail, readHeaders } from "../src/index.ts";

const SIZES = { "10 kB": 1e4, "1 MB": 1e6, "10 MB": 1e7 };
const MIN_MEASURED_MILLISECONDS = 300;
const HEAD = "From: ann@example.com\r\nTo: agent@example.com\r\nSubject: Re: task\r\nMessage-ID: <1@example.com>\r\n";
const SENTENCE = "Please look at the failing build and tell me what you find there.";
const ATTRIBUTION = "On Mon, 5 Jan 2026 at 10:00, Agent <agent@example.com> wrote:";

const fill = (unit: string, size: number) => unit.repeat(Math.ceil(size / Buffer.byteLength(unit)));
const text = (body: string, more = "") => `Content-Type: text/plain; charset=utf-8${more}\r\n\r\n${body}`;
const html = (body: string) => `Content-Type: text/html; charset=utf-8\r\n\r\n${body}`;
const mixed = (parts: string) => `Content-Type: multipart/mixed; boundary=b\r\n\r\n${parts}--b--\r\n`;

const SHAPES: Record<string, (size: number) => string> = {
  "text: prose": (size) => text(fill(`${SENTENCE}\r\n`, size)),
  "text: reply with history": (size) => text(`Go on.\r\n\r\n${ATTRIBUTION}\r\n${fill(`> ${SENTENCE}\r\n`, size)}`),
  "text: inline answers": (size) => text(`${ATTRIBUTION}\r\n${fill(`> ${SENTENCE}\r\n\r\nYes.\r\n\r\n`, size)}`),
  "text: with an attachment": (size) =>
    mixed(
      `--b\r\n${text(SENTENCE)}\r\n--b\r\nContent-Type: application/zip\r\nContent-Transfer-Encoding: base64\r\n\r\n` +
        fill(`${"QUJD".repeat(19)}\r\n`, size),
    ),
  "text, pathological: empty lines": (size) => text(`x${fill("\r\n", size)}x`),
  "text, pathological: one line": (size) => text(fill("On 1 wrote ", size)),
  "text, pathological: quote marks": (size) => text(fill(">", size)),
  "text, pathological: near attributions": (size) => text(fill(`On 5 Jan 2026 ${"A a@b.c <".repeat(9)}\r\n`, size)),
  "text, pathological: near header blocks": (size) => text(fill("From: a\r\nTo: b\r\nTo: b\r\nCc: c\r\n", size)),
  "text, pathological: pasted mails": (size) =>
    text(
      `${fill("On 5 Jan 2026 Bob <bob@example.org> wrote:\r\nx\r\n", size / 2)}${ATTRIBUTION}\r\n${fill("> x\r\n", size / 2)}`,
    ),
  "text, pathological: delimiters": (size) => text(fill("-- \r\n", size)),
  "text, pathological: flowed": (size) => text(fill("a \r\n", size), "; format=flowed"),
  "text, pathological: quoted-printable": (size) =>
    text(fill("=C3=A9=\r\n", size), "\r\nContent-Transfer-Encoding: quoted-printable"),
  "text, pathological: many parts": (size) => mixed(fill(`--b\r\n${text("x")}\r\n`, size)),
  "text, pathological: huge header": (size) => fill("X-Filler: x\r\n", size) + text("x"),
  "text: a patch": (size) => text(fill("@@ -1 +1 @@\r\n-old\r\n+new\r\n", size)),
  "text, pathological: patches": (size) => text(fill("diff --git a b\r\nx\r\n", size)),
  "text, pathological: link wrappers": (size) =>
    text(fill(`https://www.google.com/url?q=https://example.com/${"a".repeat(900)} `, size)),
  "HTML: prose": (size) =>
    html(fill(`<p style="color:#222">${SENTENCE} <a href="https://example.com">x</a></p>\r\n`, size)),
  "HTML: reply with history": (size) =>
    html(
      `<div>Go on.</div><div>${ATTRIBUTION}</div><blockquote>${fill(`<div>${SENTENCE}</div>\r\n`, size)}</blockquote>`,
    ),
  "HTML: table": (size) =>
    html(`<table>${fill("<tr><td>build</td><td>passed</td><td>12 s</td></tr>\r\n", size)}</table>`),
  "HTML, pathological: nesting": (size) => html(`${fill("<div>", size)}x`),
  "HTML, pathological: nesting at the limit": (size) =>
    html(fill(`${"<div>".repeat(990)}x${"</div>".repeat(990)}`, size)),
  "HTML, pathological: stray end tags": (size) => html(`${"<div>".repeat(990)}x${fill("</span>", size)}`),
  "HTML, pathological: line breaks": (size) => html(fill("x<br>", size)),
  "HTML, pathological: quotes": (size) => html(fill("<blockquote>q</blockquote>a", size)),
  "HTML, pathological: one list": (size) => html(`<ol>${fill("<li>x", size)}`),
  "HTML, pathological: deep quotes": (size) => html(`${"<blockquote>".repeat(900)}${fill("x<br>", size)}`),
  "HTML, pathological: own quotes": (size) => html(fill("a<blockquote>On 1 wrote</blockquote>", size)),
  "HTML, pathological: exponents": (size) => html(`${"<sup>a".repeat(900)}${fill("<sub>x</sub>y ", size)}`),
  "HTML, pathological: one word": (size) => html(fill("&amp;x", size)),
  "HTML, pathological: one attribute": (size) => html(`<p style="${fill("a:b;", size)}">x`),
};

async function measure(source: Buffer, read = normalizeMail) {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await sleep(5);
  const start = performance.now();
  let runs = 0;
  let refused = false;
  do {
    refused = (await read(source)).kind === "unreadable";
    runs++;
  } while (performance.now() - start < MIN_MEASURED_MILLISECONDS);
  const milliseconds = (performance.now() - start) / runs;
  await sleep(5);
  delay.disable();
  return { cell: `${milliseconds.toFixed(1)} ms${refused ? " (refused)" : ""}`, pause: delay.max / 1e6 };
}

console.log(
  `| Shape | ${Object.keys(SIZES).join(" | ")} | Longest pause | Preview of 10 MB |\n|---|---|---|---|---|---|`,
);
for (const [shape, build] of Object.entries(SHAPES)) {
  if (!shape.includes(process.argv[2] ?? "")) continue;
  const results = [];
  for (const size of Object.values(SIZES)) results.push(await measure(Buffer.from(HEAD + build(size))));
  const pause = Math.max(...results.map((result) => result.pause));
  const preview = await measure(Buffer.from(HEAD + build(SIZES["10 MB"])), previewMail);
  const cells = [shape, ...results.map((result) => result.cell), `${pause.toFixed(0)} ms`, preview.cell];
  console.log(`| ${cells.join(" | ")} |`);
}

const ordinary = Buffer.from(HEAD + text(`Go on.\r\n\r\n${ATTRIBUTION}\r\n${fill(`> ${SENTENCE}\r\n`, 2000)}`));
console.log(`\nA 2 kB reply: ${(await measure(ordinary)).cell}`);
const HEADER_RUNS = 50_000;
const start = performance.now();
for (let run = 0; run < HEADER_RUNS; run++) readHeaders(ordinary);
console.log(`Its headers, ${HEADER_RUNS} times: ${(performance.now() - start).toFixed(0)} ms`);
console.log(`Peak memory: ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MiB`);
