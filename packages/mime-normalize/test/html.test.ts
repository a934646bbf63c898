import { describe, expect, test } from "vitest";
import { html, multipart, plain, read, squash } from "./mail.ts";

const textOf = async (body) => (await read(html(body), "task")).text;

test.each([
  ["<pre>\nif a:\n    b(&quot;&lt;x&gt;&quot;)\n\n\tc\n</pre>after", 'if a:\n    b("<x>")\n\n\tc\nafter'],
  ["<pre><b>def</b> <i>f</i>():\n  <b>pass</b></pre>", "def f():\n  pass"],
  ['<div style="white-space:pre"><div>a</div><div><span>  </span>b</div></div>', "a\n  b"],
  ["<div>a</div><div>&nbsp; &nbsp; b</div>", "a\n    b"],
  ["<h1>Fix fooBar</h1><p>now</p>", "Fix fooBar\n\nnow"],
  ["<div>a<br></div><div><br></div><div>b</div>", "a\n\nb"],
  ['see <a href="https://example.com/?a=1&amp;b=2">the <b>log</b></a>.', "see the log <https://example.com/?a=1&b=2>."],
  ['cat <a href="http://main.py/">main.py</a>', "cat main.py"],
  ["<table><tr><th>a<th>b<th>c<tr><td>1<td><td>3</table>", "a | b | c\n1 | | 3"],
  ["<table><tr><td><p>a</p></td>\n<td><p>b</p></td></tr></table>", "a | b"],
  ["<ol start=3><li>a<ul><li><p>b</p></ul><li>c</ol>", " 3. a\n    - b\n 4. c"],
  ['ok <img alt="👍" src="https://example.com/e.png"><img src="data:image/png;base64,AAAA" alt="x">', "ok 👍"],
  ['<blockquote style="margin:0 0 0 40px;border:none">indented</blockquote>', "indented"],
  ["<head><title>t</title><style>p{}</style></head><script>x()</script><!-- c -->a", "a"],
  ["a\u{e0041}\u0000b", "ab"],
])("%s", async (body, text) => expect(await textOf(body)).toBe(text));

test.each([
  ["a<br><div>b</div>", "a\nb"],
  ["<div>a</div><br><div>b</div>", "a\n\nb"],
  ["<div>a</div><div></div><div><span> </span></div><div>b</div>", "a\nb"],
  ["<div>a</div><div><div><br></div><div>b</div></div>", "a\n\nb"],
  ["<ol><li>a<li><li>c</ol>", " 1. a\n 2. \n 3. c"],
  ["<table><tr><td><td>b<tr><td>1<td>2</table>", "| b\n1 | 2"],
  [`${"<div>".repeat(100)}a<div>b</div>c`, "a\nb\nc"],
  ["2<sup>16</sup> bytes", "2^16 bytes"],
  ["2<sup>16 </sup>bytes", "2^16 bytes"],
  ["10<sup>-3</sup>, 2<sup>n+1</sup>", "10^-3, 2^(n+1)"],
  ["log<sub>2</sub>8 and x<sub>1</sub>", "log_(2)8 and x_1"],
  ['2<span style="vertical-align: super">8</span>', "2^8"],
  ['<style>.low{vertical-align:sub}</style>101<span class="low">2</span>', "101_2"],
  ["the 1<sup>st</sup> of Acme<sup>®</sup>", "the 1st of Acme®"],
])("%s", async (body, text) => expect(await textOf(body)).toBe(text));

describe("struck-out words", () => {
  test.each([
    "<s>drop it </s>",
    "<strike><b>drop</b> it</strike> ",
    "<del>drop</del> <del>it</del> ",
    '<span style="TEXT-DECORATION: underline line-through">drop it</span> ',
    '<span style="text-decoration-line:line-through"><i style="text-decoration:none">drop it</i></span> ',
    '<style>span.x{text-decoration:line-through}</style><span class="x">drop it</span> ',
    '<style>body .list > .y.x{text-decoration:line-through}</style><span class="x y">drop it</span> ',
    "<style>u{text-decoration:line-through}</style><u>drop it</u> ",
    '<s><a href="https://example.com/drop">drop it</a></s> ',
  ])("%s is marked, whatever the plain text says", async (struck) => {
    const { text } = await read(multipart("alternative", plain("Now drop it wait"), html(`Now ${struck}wait`)));
    expect(text).toBe("Now [struck out: drop it] wait");
  });

  test("each struck line has its own mark", async () => {
    expect(await textOf("<del><div>a</div><pre>b\nc</pre></del>")).toBe(
      "[struck out: a]\n[struck out: b]\n[struck out: c]",
    );
  });
});

describe("a quote at the end of a reply", () => {
  test.each([
    "<blockquote>Closed.</blockquote>",
    '<div><br></div><blockquote class="gmail_quote" style="border-left:1px solid">Closed.</blockquote>',
    '<blockquote style="border-left:3px solid"><p>Closed.</p></blockquote><div class="gmail_signature">Ann Lee</div>',
  ])("%s is the sender's", async (quote) => {
    expect((await read(html(`<p>Change it.</p>${quote}`))).text).toMatch(/^Change it\.\n+Closed\.$/);
  });

  test.each([
    '<blockquote type="cite">Old.</blockquote>',
    "<div>On 5 Jan 2026, Agent wrote:</div><blockquote>Old.</blockquote>",
    "<blockquote>On 5 Jan 2026, Agent wrote:<br>Old.</blockquote>",
  ])("%s is history", async (quote) => expect((await read(html(`<p>Yes.</p>${quote}`))).text).toBe("Yes."));
});

describe("hidden text", () => {
  test.each([
    '<div style="DISPLAY: none !important"><p style="display:block">secret</p></div>',
    "<span hidden>secret</span>",
    '<span style="visibility:hidden">secret</span>',
    '<span style="font-size:0px"><b>secret</b></span>',
    '<span style="opacity:0">secret</span>',
    '<div style="max-height:0;overflow:hidden">secret</div>',
    '<div style="position:absolute;left:-9999px">secret</div>',
    '<font color="#FFF">secret</font>',
    '<div style="background:black"><span style="color:rgb(0, 0, 0)">secret</span></div>',
    '<style>/* x */ i, .a {display:none}</style><span class="b a">secret</span>',
  ])("%s is dropped and named", async (hidden) => {
    expect(await read(html(`Fix it.${hidden}`))).toMatchObject({ text: "Fix it.", omitted: [{ name: "hidden text" }] });
  });

  test.each([
    '<div style="font-size:0"><span style="font-size:14px">seen</span></div>',
    '<div style="visibility:hidden"><span style="visibility:visible">seen</span></div>',
    '<div style="background-color:#1e1e1e"><span style="color:#fff">seen</span></div>',
    '<span style="caret-color:rgb(255,255,255);color:rgb(255,255,255)">seen</span>',
    '<style>body{background:#000}</style><span style="color:white">seen</span>',
    '<style>@media print{.a{display:none}}</style><span class="a">seen</span>',
    '<span style="opacity:0.9;font-size:0.9em;line-height:0">seen</span>',
  ])("%s shows", async (body) => expect(await textOf(body)).toBe("seen"));
});

test("long HTML comes out whole across its pieces", async () => {
  const words = Array.from({ length: 20_000 }, (_, at) => `w${at}&`);
  expect(await textOf(words.map((word) => `<b>${word}amp;</b>`).join(" "))).toBe(words.join(" "));
  expect(await textOf(`<pre>${words.join("amp;\n  ")}amp;</pre>`)).toBe(words.join("\n  "));
  expect(await textOf(`<blockquote>${words.join("amp;<br>")}amp;</blockquote>`)).toBe(`> ${words.join("\n> ")}`);
});

test("a long list keeps its numbers across the pieces", async () => {
  const items = Array.from({ length: 5000 }, (_, at) => `item ${at + 1}`);
  const lines = (await textOf(`<ol><li>${items.join("<br>more<li>")}<br>more</ol>`)).split("\n");
  expect(lines.map(squash)).toEqual(items.flatMap((item, at) => [`${at + 1}. ${item}`, "more"]));
});

describe("a mail in both forms", () => {
  const both = async (text, markup) => (await read(multipart("alternative", plain(text), html(markup)))).text;
  const command = "rsync --archive --compress --delete build/output/ deploy-target:/srv";

  test.each([
    ["the HTML as a rule", "Fix *it*.", "Fix <b>it</b>.", "Fix it."],
    ["the HTML when the two differ", "Fix the login.", "Something else", "Something else"],
    ["the HTML when one character differs", "rm -r /out", "rm -r ./out", "rm -r ./out"],
    ["the HTML when the plain text glues lines", "cd a/make", "cd a/<br>make", "cd a/\nmake"],
    ["the HTML beside any stub", "Diese Nachricht hat keinen Text.", "Fix it.", "Fix it."],
    ["the plain text when the HTML is empty", "Fix it.", "<html><body></body></html>", "Fix it."],
    ["no stub beside a picture", "A MIME message.", '<img src="cid:a">', ""],
    ["nothing when the HTML hides all", "secret", "<p hidden>secret", ""],
    [
      "both when the HTML has the plain text's words as history",
      "No\n\nOn 5 Jan 2026, Agent wrote:\n> Deploy?",
      "Hi,<br>On 5 Jan 2026, Agent wrote:<blockquote>Deploy?<br>No</blockquote>",
      "Hi,\n\nNo",
    ],
    ["the HTML when the plain text is blank", " ", "Fix it.", "Fix it."],
    ["the HTML when the plain text is a stub", "Please view this mail in HTML.", "Fix it.", "Fix it."],
    ["the HTML when it hides text", "Fix it. secret", "Fix it.<p hidden>secret", "Fix it."],
    ["the HTML for a table", "a b", "<table><td>a<td>b</table>", "a | b"],
    ["the HTML when the plain text is wrapped", `${command}\nnow`, `${command} now`, `${command} now`],
    ["the plain text when a stray tag ends the quote", "Yes", "<div>Yes<blockquote>a</div>old</blockquote>", "Yes"],
    ["the plain text when the HTML is too deep", "Fix it.", "<div>".repeat(2000), "Fix it."],
  ])("gives %s", async (_, text, markup, expected) => expect(await both(text, markup)).toBe(expected));
});
