import * as fc from "fast-check";
import { expect, test } from "vitest";
import { renderHtml } from "../src/index.ts";

const bodyOf = async (markdown) => /<body>(.*)<\/body>/s.exec(await renderHtml(markdown))[1];
const linksIn = (html) => Array.from(html.matchAll(/href="([^"]*)"/g), (match) => match[1]);
const runsIn = (html) =>
  Array.from(html.matchAll(/<span style="([^"]*)">([^<]*)/g), ([, style, text]) => [
    /bold|#\w+/.exec(style)?.[0] ?? "plain",
    text,
  ]);

test("raw HTML stays text, in prose and in code", async () => {
  const html = await bodyOf("<script>a</script>\n\n`<script>a</script>`\n\n```\n<script>a</script>\n```");
  expect(html.match(/&lt;script&gt;a&lt;\/script&gt;/g)).toHaveLength(3);
});

test("only http, https and mailto become links", async () => {
  const unsafe = ["javascript:a", "JaVa&#83;cript:a", "data:image/png;base64,AA", "file:///a", "//a.com", "src/a.ts"];
  const markdown = `${unsafe.map((url) => `[a](${url}) ![a](${url}) <${url}>`).join("\n")}
    ftp://a.com README.md www.a.com a@b.com [a](http://a.com) https://b.com/x [a](mailto:a@b.com)`;
  expect(linksIn(await bodyOf(markdown))).toEqual(["http://a.com", "https://b.com/x", "mailto:a@b.com"]);
});

test("an image becomes a link", async () => {
  expect(await bodyOf("![a <b>](https://a.com/c.png)")).toContain(
    '<a href="https://a.com/c.png">Image: a &lt;b&gt;</a>',
  );
});

test("line breaks and names with underscores survive", async () => {
  expect(await bodyOf("__init__.py\n**new**")).toContain("__init__.py<br>\n<strong>new</strong>");
});

test.each(["diff", "Patch", ""])("a diff labelled %j is coloured", async (label) => {
  const diff = "--- a/x\n+++ b/x\n@@ -1,3 +1,2 @@\n same\n--- comment\n-old\n+new\n";
  expect(runsIn(await bodyOf(`~~~${label}\n${diff}~~~`))).toEqual([
    ["bold", "--- a/x\n+++ b/x\n"],
    ["#ddf4ff", "@@ -1,3 +1,2 @@\n"],
    ["plain", " same\n"],
    ["#ffebe9", "--- comment\n-old\n"],
    ["#dafbe1", "+new\n"],
  ]);
});

test.each(["~~~yaml\n- a\n\n\tb\n~~~", "    - a\n\n    \tb\n"])("other code keeps its text: %j", async (markdown) => {
  expect(runsIn(await bodyOf(markdown))).toEqual([["plain", "- a\n\n\tb\n"]]);
});

test("a table has borders, keeps its alignment, and scrolls when too wide", async () => {
  const html = await bodyOf("| a |\n|--:|\n| 1 |");
  expect(html).toMatch(/overflow-x:auto"><table/);
  expect(html).toMatch(/<th style="[^"]*border:[^"]*text-align:right">a/);
});

test("no input yields an element or attribute that runs or loads anything", async () => {
  const piece = fc.constantFrom(
    ...["<img src=x onerror=a>", "![a](https://a.com/", "[a](", "javascript:a", "https://a.com", '" onclick="a', ")"],
    ...["\n", "\n\n", "```", "```diff\n+", "`", "|a|\n|-|\n", "<", ">", "&lt;", "**", "__", "# ", "2. ", ' "t"', "\\"],
  );
  const harmless =
    /<\/?(?:div|p|br|hr|h\d|[uo]l|li|blockquote|pre|span|code|em|strong|s|a|table|thead|tbody|t[rhd])(?: (?:(?:style|dir|start)="|href="(?:https?|mailto):)[^"<>]*")*>/g;
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 20, size: "max" }), async (pieces) => {
    expect((await bodyOf(pieces.join(""))).replace(harmless, "")).not.toContain("<");
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
