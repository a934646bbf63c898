import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { normalizeMail } from "../src/index.ts";
import { squash } from "./mail.ts";

const reports = new URL("../../../../shared/reports/", import.meta.url);
const index = new URL("cases.json", reports);
const present = existsSync(index);

describe.skipIf(!present)("mail that was once misread", () => {
  const cases = present ? JSON.parse(readFileSync(index, "utf8")) : [];

  test.each(cases.filter(({ kind }) => kind !== "automatic"))("$file", async (entry) => {
    const result = await normalizeMail(readFileSync(new URL(entry.file, reports)));
    expect(result.kind).toBe("mail");
    const text = squash(result.text);
    const missing = entry.mustContain.filter((words) => !text.includes(squash(words)));
    if (entry.orNoted && missing.length > 0) expect(result).toMatchObject({ undecoded: true, omitted: [{}] });
    else expect({ missing, omitted: result.omitted }).toEqual({ missing: [], omitted: [] });
    for (const words of entry.mustNotContain) expect(text).not.toContain(squash(words));
    if (entry.attachments !== undefined) expect(result.attachments).toHaveLength(entry.attachments);
  });
});
