import * as fc from "fast-check";
import { expect, test } from "vitest";
import { declineFiles } from "../src/index.ts";

const DECLINED = "Not attached: a b.txt (no)";

test.each([
  "%",
  "Done.\n%\nBye",
  "Done.\r\n\r\n  %  \r\n",
  "%\n%",
  "- %\n- %",
  "1. Step\n\n    %",
  "```\ncode\n```\n%",
  "a ` alone\n%",
  "# Title\n%\n---",
  "| a |\n|---|\n| b |\n%",
  "<div>\n%\n</div>",
])("a marker in %j counts", async (shape) => {
  expect(await declineFiles(shape.replaceAll("%", "[FILE: a b.txt]"), "no")).toBe(shape.replaceAll("%", DECLINED));
});

test.each(["[file:a b.txt]", "[FILE:  a b.txt ]", '[FILE: "a b.txt"]', "[FILE: `a b.txt`]"])(
  "%s is understood",
  async (marker) => {
    expect(await declineFiles(marker, "no")).toBe(DECLINED);
  },
);

test.each([
  "```\n%\n```",
  "~~~md\r\n%\r\n~~~",
  "````\n```\n%\n```\n````",
  "```\nnever closed\n%",
  "Text\n\n    %",
  "\t%",
  "- item\n  ```\n  %\n  ```",
  "`%`",
  "`one\n%\ntwo`",
  "> %",
  "% and [b]",
  "Write % to attach it.",
  "%(https://example.com)",
])("a marker in %j is text", async (shape) => {
  const text = shape.replace("%", "[FILE: a.txt]");
  expect(await declineFiles(text, "no")).toBe(text);
});

test("the same marker counts outside a block and not inside it", async () => {
  expect(await declineFiles("```\n[FILE: a]\n```\n[FILE: a]", "no")).toBe("```\n[FILE: a]\n```\nNot attached: a (no)");
});

test("nothing but markers ever changes", async () => {
  const piece = fc.constantFrom("[FILE: a]", "\n", "\r\n", "\r", "```", "`", "    ", "- ", "> ", "$&", "字", "\0", "[");
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 30, size: "max" }), async (pieces) => {
    const text = pieces.join("");
    expect((await declineFiles(text, "no")).replaceAll("Not attached: a (no)", "[FILE: a]")).toBe(text);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
