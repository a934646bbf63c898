import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Secrets, secretsInEnvironment } from "../src/index.ts";

function holding(...values) {
  const secrets = new Secrets();
  for (const value of values) secrets.add(value);
  return secrets;
}

test.each([
  [["hunter2"], "a hunter2 b hunter2", "a [redacted] b [redacted]"],
  [["abcdef", "defghi"], "<abcdefghi>", "<[redacted]>"],
  [["cdef", "abcdefgh"], "<abcdefgh>", "<[redacted]>"],
  [["abab"], "<ababab>", "<[redacted]>"],
  [["a.*+($&"], "axx a.*+($&", "axx [redacted]"],
  [["abcd efgh ijkl mnop"], "abcdefghijklmnop", "[redacted]"],
  [["abcdefghijklmnop"], "abcd efgh ijkl mnop", "[redacted]"],
  [["abcd-efgh-ijkl-mnop"], "abcdefghijklmnop", "[redacted]"],
  [['p"w\\d@1'], '{"p":"p\\"w\\\\d@1"} imap://a:p%22w%5Cd%401@h', '{"p":"[redacted]"} imap://a:[redacted]@h'],
  [["密码密码\n"], "是密码密码。", "是[redacted]。"],
  [["", " ", "a"], "a plain text", "a plain text"],
])("%j in %j", (values, text, redacted) => {
  expect(holding(...values).redact(text)).toBe(redacted);
});

test("exactly the characters that belong to a secret are hidden", async () => {
  const word = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom("x", "y"), minLength, maxLength, size: "max" });
  const property = fc.property(fc.array(word(4, 7), { maxLength: 3 }), word(0, 60), (values, text) => {
    const chars = [...text];
    for (const value of values) {
      for (let at = 0; at < text.length; at++) if (text.startsWith(value, at)) chars.fill("#", at, at + value.length);
    }
    const secrets = holding(...values);
    expect(secrets.redact(text)).toBe(chars.join("").replace(/#+/g, "[redacted]"));
    expect(secrets.foundIn(Buffer.from(text))).toBe(chars.includes("#"));
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each(["utf8", "utf16le"])("a secret is found among other bytes in %s", (encoding) => {
  const bytes = Buffer.concat([Buffer.of(0xff, 0, 0x80), Buffer.from("pässword", encoding)]);
  expect(holding("pässword").foundIn(bytes)).toBe(true);
  expect(holding("password").foundIn(bytes)).toBe(false);
});

test("rotating tokens push out old tokens, but neither the first secrets nor one that is still in use", () => {
  const secrets = holding("model-key");
  for (let n = 0; n < 2000; n++) {
    secrets.add(`token-${n}.`);
    if (n > 500) secrets.add("changed-password");
  }
  expect(secrets.redact("model-key changed-password token-1999. token-1000.")).toBe(
    "[redacted] [redacted] [redacted] token-1000.",
  );
});

test.each([
  "OPENAI_API_KEY",
  "GH_TOKEN",
  "TOKEN",
  "CLIENT_SECRET",
  "PGPASSWORD",
  "AWS_SECRET_ACCESS_KEY",
  "my_api_key_2",
])("%s is a secret", (name) => {
  expect(secretsInEnvironment({ [name]: " sk-test-key\n" })).toEqual(["sk-test-key"]);
});

test("other names, and values too short or plain, are not", () => {
  const env = {
    PWD: "Some-Folder-1",
    MAX_TOKENS: "100000000",
    TOKEN_FILE: "Some-File-1",
    A_TOKEN: "true",
    B_TOKEN: undefined,
    C_TOKEN: "$OTHER_TOKEN",
    A_API_KEY: "not-needed",
    DB_PASSWORD: "password",
    A_SECRET: "/run/secrets/a",
  };
  expect(secretsInEnvironment(env)).toEqual([]);
});

test.each(["lowercase", "shop_dev", "sk-1234"])("%s is a secret as a model's key", (key) => {
  expect(secretsInEnvironment({ OPENAI_API_KEY: key })).toEqual([key]);
});

test.each(["none", "EMPTY", "ollama", "not-needed", "your-api-key-here", "sk-xxxxxxxx", "<api key>", ""])(
  "%j only stands in for a model's key",
  (key) => expect(secretsInEnvironment({ OPENAI_API_KEY: key })).toEqual([]),
);

test.each([
  ...["postgres", "shop_dev", "shop-dev-2", "ShopAdmin", "postgres123", "POSTGRES", "rabbitmq", "12345678"],
  ...["your-secret-key-here", "CHANGE_ME_IN_PRODUCTION", "mysupersecretpassword", "dev-only-not-for-real-use"],
  ...["ghp_xxxxxxxxxxxx", "sk-replace-with-yours", "{{ vault.db }}", "********", "django-insecure-change-this"],
  ...["./keys/dev.pem", "/Users/Me/My Keys/app", "C:\\Keys\\AuthKey_AB12CD.p8", "certs/server.key"],
])("%s looks like no credential", (value) => {
  expect(secretsInEnvironment({ DB_PASSWORD: value, MAPS_API_KEY: value })).toEqual([]);
});

test.each([
  ...["Tr0ub4dor&3", "Winter2026", "s3cr3t-pa55", "xkqzvbnmwrtp", "qhzeuwnaokdlpsiv", "qhze uwna okdl psiv"],
  ...["correct-horse-battery-staple", "aKfPqZxWmnB", "83749201", "/k3Jd9Qx/7YzLm0Pa+Vb2", "5f4dcc3b5aa765d61d83"],
  ...["django-insecure-8f$k2(x!q9", "test_4eC39HqLyjWDarjt", "123e4567-e89b-42d3-a456-426614174abc"],
])("%s looks like a credential", (value) => {
  expect(secretsInEnvironment({ DB_PASSWORD: value })).toEqual([value]);
});

test("random keys are credentials", () => {
  const key = fc
    .uint8Array({ minLength: 12, maxLength: 48 })
    .map((bytes) => createHash("sha512").update(bytes).digest().subarray(0, bytes.length));
  const property = fc.property(key, fc.constantFrom("hex", "base64", "base64url"), (bytes, encoding) => {
    const value = bytes.toString(encoding);
    expect(secretsInEnvironment({ APP_SECRET: value })).toEqual([value]);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("no number of secrets pushes out one that is kept", () => {
  const secrets = new Secrets();
  for (let n = 0; n < 500; n++) secrets.keep(`kept-${n}.`);
  for (let n = 0; n < 500; n++) secrets.add(`token-${n}.`);
  expect(secrets.redact("kept-200. token-499.")).toBe("[redacted] [redacted]");
});
