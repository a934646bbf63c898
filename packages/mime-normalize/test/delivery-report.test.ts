import { expect, test } from "vitest";
import { readDeliveryReport } from "../src/index.ts";

const report = (notice, returned, headers = "") =>
  readDeliveryReport(
    Buffer.from(
      `From: MAILER-DAEMON@x\n${headers}\n${notice}\n\nContent-Type: message/rfc822\n\n${returned}\n\nHello\n`.replaceAll(
        "\n",
        "\r\n",
      ),
    ),
  );

test.each([
  ["QQ's header", "X-OQ-MSGID: <ours@x>"],
  ["Microsoft's header", "X-Microsoft-Original-Message-ID:\n <ours@x>"],
  ["References", "In-Reply-To: <m2@x>\nReferences: <m1@x> <earlier@x>\n <m2@x> <ours@x>\n\t<m2@x>"],
  ["the References of a first answer", "In-Reply-To: <m1@x>\nReferences: <m1@x> <ours@x> <m1@x>"],
  ["References that end with it", "In-Reply-To: <m2@x>\nReferences: <m1@x> <earlier@x> <m2@x> <ours@x>"],
  ["References with no In-Reply-To", "References: <m1@x> <earlier@x> <m2@x> <ours@x> <m2@x>"],
  ["quoted headers", "> In-Reply-To: <m2@x>\n> References: <earlier@x> <m2@x>\n>  <ours@x> <m2@x>"],
])("a replaced Message-ID is found in %s", (_, returned) => {
  expect(report("Sorry.", `Message-ID: <theirs@x>\n${returned}`).messageIds).toEqual(["<theirs@x>", "<ours@x>"]);
});

test("a replaced Message-ID is found in a mail that opened its thread", () => {
  expect(report("Sorry.", "References: <ours@x> <placeholder@x>").messageIds).toContain("<ours@x>");
});

test("earlier mail of the thread is not named", () => {
  const returned = "Message-ID: <sent@x>\nIn-Reply-To: <m2@x>\nReferences: <m1@x> <earlier@x> <m2@x>";
  const headers = "References: <m1@x> <earlier@x> <m2@x> <sent@x>\n";
  expect(report("Sorry.", returned, headers).messageIds).toEqual(["<sent@x>"]);
});

test.each([
  ["Action: failed\nStatus: 5.3.4\nDiagnostic-Code: smtp; 552 Message\n too big", "5.3.4", "552 Message too big"],
  ["host mx.x [10.5.1.1] said: 550-5.7.1 Attachment\n    not allowed", "5.7.1", "550-5.7.1 Attachment not allowed"],
  ["Sorry.", undefined, undefined],
])("the cause in %j", (notice, status, diagnostic) => {
  expect(report(notice, "Status: 5.1.1\nSubject: 550 is no cause")).toMatchObject({ failed: true, status, diagnostic });
});
