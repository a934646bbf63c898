import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { scratchDirectory } from "@mail/testkit";
import { afterEach, describe, expect, it, vi } from "vitest";
import { management } from "../src/host/management.ts";
import { checkFolders } from "../src/settings/folders.ts";
import { parseSettings } from "../src/settings/parse.ts";
import { entrySchema } from "../src/settings/schema.ts";
import { stateDirectory } from "../src/state/location.ts";

const ENTRY = {
  type: "email",
  address: "agent@example.com",
  imapHost: "imap.example.com",
  imapUser: "agent@example.com",
  imapPassword: "imap-secret",
  smtpHost: "smtp.example.com",
  smtpUser: "agent@example.com",
  smtpPassword: "smtp-secret",
  allowedUsers: ["you@example.com"],
};
const parse = (changes = {}) => parseSettings("agent-mail", { ...ENTRY, ...changes });
const problemOf = (changes) => {
  try {
    return parse(changes);
  } catch (error) {
    return error.message;
  }
};

afterEach(() => vi.unstubAllEnvs());

it("fills in the documented defaults", () => {
  expect(parse()).toMatchObject({
    imap: { port: 993, secure: true, login: { password: "imap-secret" } },
    smtp: { port: 465, secure: true, login: { password: "smtp-secret" } },
    folder: "INBOX",
    maxMessageBytes: 10 * 1024 * 1024,
    maxAttachmentBytes: 5 * 1024 * 1024,
    maxTextLength: 32000,
    privatePolicy: "allowlist",
    operators: [],
    proactiveRecipients: [],
    sessionScope: "chat_thread",
    dispatchMode: "followup",
    senderAuth: "required",
    trustedAuthServers: [],
    onInterrupted: "halt",
    maxTasksPerHour: 120,
    replyFormat: "text",
    authResults: "topmost",
    progressAfter: 120_000,
    isolation: "none",
  });
  expect(parse({ imapSecure: false, smtpSecure: false })).toMatchObject({ imap: { port: 143 }, smtp: { port: 587 } });
});

it("reads settings as people write them", () => {
  const untidy = parse({
    address: " Agent@Example.COM ",
    imapHost: "IMAP.example.com ",
    imapPort: "993",
    imapSecure: "True",
    allowedUsers: [" You@Example.com"],
    dispatchMode: "Followup",
    model: null,
  });
  expect(untidy).toMatchObject({ address: ENTRY.address, imap: parse().imap, allowedUsers: ENTRY.allowedUsers });
  expect(stateDirectory(untidy)).toBe(stateDirectory(parse()));
});

it("reads senderPolicy only when privatePolicy is absent", () => {
  expect(parse({ senderPolicy: "open" }).privatePolicy).toBe("open");
  expect(parse({ senderPolicy: "pairing", privatePolicy: "disabled" }).privatePolicy).toBe("disabled");
  expect(parse({ senderPolicy: "open", dmPolicy: "disabled" }).privatePolicy).toBe("disabled");
});

it.each([
  [{ address: undefined }, /"address" is missing, but must be a bare ASCII address/],
  [{ imapHost: undefined }, /"imapHost" is missing/],
  [{ imapHost: "imaps://imap.example.com" }, /"imapHost" is "imaps:.*no scheme or port/],
  [{ imapPassword: undefined }, /"imapPassword" is missing.*"passwordFile"/],
  [{ imapPort: 0 }, /"imapPort" is 0, but must be a whole number from 1 to 65535/],
  [{ smtpSecure: "none" }, /"smtpSecure" is "none".*mandatory STARTTLS/],
  [{ maxMessageBytes: 51 * 1024 * 1024 }, /"maxMessageBytes".*50 MiB/],
  [{ maxAttachmentBytes: 51 * 1024 * 1024 }, /"maxAttachmentBytes".*50 MiB/],
  [{ maxTextLength: 100001 }, /"maxTextLength".*100000/],
  [{ privatePolicy: "pairing" }, /"privatePolicy" is "pairing", but must be "allowlist" or "open" or "disabled"/],
  [{ senderPolicy: "pairing" }, /"senderPolicy" is "pairing"/],
  [{ dispatchMode: "collect" }, /"dispatchMode" is "collect", but must be "followup" or "steer": a buffered/],
  [{ sessionScope: "user" }, /"sessionScope" is "user", but must be "chat_thread" or "single"/],
  [{ allowedUsers: ["You <you@example.com>"] }, /"allowedUsers\[0\]".*bare ASCII/],
  [{ operators: ["yöu@example.com"] }, /"operators\[0\]".*bare ASCII/],
  [{ allowedUsers: "you@example.com" }, /"allowedUsers".*must be a list/],
  [{ alowedUsers: [] }, /"alowedUsers" is no setting. Did you mean "allowedUsers"\?/],
  [{ imap_host: "x" }, /Did you mean "imapHost"/],
  [{ passwordFile: "a", passwordCommand: "b" }, /"passwordFile" and "passwordCommand" are set/],
  [{ imapPassword: "$AGENT_UNSET" }, /"imapPassword" names the variable AGENT_UNSET, which is empty or not set/],
  [{ allowedUsers: ["*@example.com"] }, /"allowedUsers\[0\]" is "\*@example.com".*no wildcard/],
  [{ operators: ["dev-*@example.com"] }, /"operators\[0\]".*no wildcard/],
  [{ proactiveRecipients: ["*@example.com"] }, /"proactiveRecipients\[0\]".*no wildcard/],
  [{ approvalMode: "ask" }, /"approvalMode" is "ask", but must be "plan" or "default"/],
  [{ progressAfter: -1 }, /"progressAfter" is -1, but must be a whole number from 0/],
  [{ isolation: "worktree", sessionScope: "single" }, /"isolation": "worktree" does not go with/],
  [{ workspaces: { a: "/a" }, sessionScope: "single" }, /"workspaces" does not go with/],
  [{ worktreeSetup: "npm ci" }, /"worktreeSetup" needs "isolation"/],
  [{ workspaces: ["/a"] }, /"workspaces".*a folder for each name/],
  [{ workspaces: { "my app": "/a" } }, /the name "my app", but a name must fit in an address/],
  [{ workspaces: { infra: "/a", Infra: "/b" } }, /the name "infra" twice/],
])("refuses %j", (changes, message) => {
  expect(problemOf(changes)).toMatch(message);
});

it("reads workspaces and their settings as people write them", () => {
  const settings = parse({ workspaces: { Infra: "~/infra/", web: "web" }, approvalMode: " YOLO", progressAfter: "0" });
  expect(settings).toMatchObject({ approvalMode: "yolo", progressAfter: 0 });
  expect(settings.workspaces).toEqual({ infra: join(homedir(), "infra"), web: resolve("web") });
  expect(settings.workspaces.constructor).toBeUndefined();
  expect(parse().workspaces).toEqual({});
});

it("needs the folders only for a start", () => {
  const there = scratchDirectory();
  const changes = { cwd: join(there, "gone"), workspaces: { infra: there, file: import.meta.filename } };
  expect(management.validateConfig({ ...ENTRY, ...changes })).toBeUndefined();
  expect(() => checkFolders(parse(changes))).toThrow(/"cwd".*does not exist\n- "workspaces.file".*is not a folder$/);
  expect(() => checkFolders(parse({ cwd: there }))).not.toThrow();
});

it("accepts the host's keys, and only notes those that it has never seen", () => {
  const added = { token: "", groups: {}, groupPolicy: "disabled", dmPolicy: "open", someNewHostKey: 1 };
  expect(parse(added).unknownKeys).toEqual(["someNewHostKey"]);
});

describe("secrets", () => {
  it.each([{ imapPassword: 123456789 }, { imapPassword: "$h123456789" }, { imapPasword: "123456789" }])(
    "stay out of the error for %j",
    (changes) => {
      expect(problemOf(changes)).toMatch(/"imapPassword"/);
      expect(problemOf(changes)).not.toContain("123456789");
    },
  );

  it("come from a variable, and are expanded once", () => {
    vi.stubEnv("AGENT_PASSWORD", "$tr0ng");
    expect(parse({ imapPassword: "$AGENT_PASSWORD" }).imap.login.password).toBe("$tr0ng");
    expect(parse({ imapPassword: "$tr0ng" }).imap.login.password).toBe("$tr0ng");
    expect(parse({ imapPassword: "$$literal" }).imap.login.password).toBe("$literal");
  });
});

describe("provider profiles", () => {
  const minimal = (address, changes) => parseSettings("m", { address, password: "secret", ...changes });

  it("need an address and a secret", () => {
    expect(minimal("agent@gmail.com")).toMatchObject({
      imap: { host: "imap.gmail.com", port: 993, user: "agent@gmail.com", login: { password: "secret" } },
      smtp: { host: "smtp.gmail.com", port: 465, login: { password: "secret" } },
      trustedAuthServers: ["mx.google.com"],
    });
    expect(minimal("agent@icloud.com").smtp).toMatchObject({ port: 587, secure: false });
  });

  it("give way to explicit settings, and name the same state folder as they do", () => {
    expect(minimal("agent@icloud.com", { smtpPort: 465 }).smtp).toMatchObject({ port: 465, secure: true });
    expect(minimal("agent@gmail.com", { trustedAuthServers: [] }).trustedAuthServers).toEqual([]);
    const explicit = minimal("agent@gmail.com", { imapHost: "imap.gmail.com", imapUser: "agent@gmail.com" });
    expect(stateDirectory(minimal("agent@gmail.com"))).toBe(stateDirectory(explicit));
  });
});

it("names the state folder by the hash of the account", () => {
  const account = '["agent-mail","imap.example.com",993,"agent@example.com","INBOX","agent@example.com"]';
  expect(basename(stateDirectory(parse()))).toBe(`email-${createHash("sha256").update(account).digest("hex")}`);
});

it("describes each setting to the host, and checks what is saved there", () => {
  const hostsOwn = ["senderPolicy", "cwd", "model", "instructions", "approvalMode"];
  expect([...management.fields.map(({ key }) => key), ...hostsOwn].sort()).toEqual(
    Object.keys(entrySchema.shape).sort(),
  );
  expect(management.validateConfig({ ...ENTRY, imapPassword: "$SET_ELSEWHERE" })).toBeUndefined();
  expect(management.validateConfig({ ...ENTRY, dispatchMode: "collect" })).toMatch(/dispatchMode/);
});
