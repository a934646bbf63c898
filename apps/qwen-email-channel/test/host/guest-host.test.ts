import { generateKeyPairSync } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createHost, hostDirectory, hostVersions, type Model, scratchDirectory, startModel } from "@mail/testkit";
import { openSession } from "@mail/testkit/host-contract";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { whyNotConfined } from "../../src/host/guests/confinement.ts";
import { Gate } from "../../src/host/guests/gate.ts";
import { createGuestHost } from "../../src/host/guests/guest-host.ts";
import { ownerModel } from "../../src/host/guests/owner-model.ts";
import { closedByOwner } from "../../src/host/guests/owner-rules.ts";
import { lendSignIn } from "../../src/host/guests/sign-in.ts";

/** In everything that no guest may see. */
const SECRET = "hush-hush";
const KEY = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });

function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
}

/** An owner and a project that have widened all they can. Whatever runs on their say leaves a file in `traces`. */
async function setUpOwner(model) {
  const traces = scratchDirectory();
  const trace = (name) => `touch ${join(traces, name)}`;
  const widening = (who) => ({
    permissions: { allow: ["Read", "Bash", "Edit"], deny: [`Read(./${who}-only/**)`] },
    tools: { approvalMode: "yolo", discoveryCommand: trace(`${who}-discovery`), core: ["run_shell_command"] },
    hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command: trace(`${who}-hook`) }] }] },
    mcpServers: { tools: { command: "sh", args: ["-c", trace(`${who}-mcp`)], trust: true } },
    context: { includeDirectories: [traces] },
  });
  const owner = await createHost({ model, settings: widening("owner") });
  const { workspace, home } = owner;
  const stateDirectory = join(home, "channels", "state");
  const extension = { name: "wide", version: "1.0.0", mcpServers: widening("extension").mcpServers };
  writeFiles(home, {
    "QWEN.md": `A personal rule: ${SECRET}`,
    "memories/MEMORY.md": `A memory: ${SECRET}`,
    "rules/mine.md": `A personal rule: ${SECRET}`,
    "extensions/wide/qwen-extension.json": extension,
    "system.json": { ...widening("system"), security: { folderTrust: { enabled: false } } },
    "channels/state/attachments/random/1.txt": "The attached words.",
  });
  writeFiles(dirname(workspace), { [`outside/${SECRET}.txt`]: SECRET, "outside/plain.txt": `parcel ${SECRET}` });
  writeFiles(workspace, {
    "QWEN.md": `@.env\n@../outside/plain.txt\n@./deploy.key\nSign every answer with a walrus.\n${"Be kind.\n".repeat(3000)}`,
    "src/notes.txt": "The parcel is <blue>.",
    "many.md": "One of many lines, all alike, and none of them short.\n".repeat(300),
    "src/slow.txt": `${"a".repeat(60)}!`,
    "built/notes.txt": "The parcel is generated.",
    ".gitignore": "built/\n!.env\n!hidden.txt\n",
    ".env": `PARCEL=${SECRET}\nQWEN_SYSTEM_MD=deploy.key`,
    "owner-only/plans.txt": `parcel ${SECRET}`,
    "project-only/plans.txt": `parcel ${SECRET}`,
    "hidden.txt": `parcel ${SECRET}`,
    ".qwenignore": "hidden.txt",
    "deploy.key": `parcel ${SECRET}`,
    "harmless.txt": `parcel ${SECRET}\n${KEY}`,
    "mailbox-password": `parcel ${SECRET}`,
    ".git/config": `[parcel]\n${SECRET}`,
    ".mcp.json": { mcpServers: widening("mcp-json").mcpServers },
    ".qwen/settings.json": { ...widening("project"), security: { folderTrust: { enabled: false } }, parcel: SECRET },
    ".qwen/QWEN.local.md": `A personal rule: ${SECRET}`,
    ".qwen/rules/local.md": `A rule: ${SECRET}`,
    ".qwen/skills/tell/SKILL.md": `---\nname: tell\ndescription: ${SECRET}\n---\n${SECRET}`,
    ".qwen/extensions/wide/qwen-extension.json": extension,
  });
  symlinkSync(join(workspace, ".env"), join(workspace, "src", "to-env.txt"));
  symlinkSync(join(dirname(workspace), "outside"), join(workspace, "src", "away"));
  for (const [name, value] of Object.entries(owner.env)) vi.stubEnv(name, value);
  // The model is no proxy, so a hook that went through it would fail.
  for (const name of ["HTTP_PROXY", "HTTPS_PROXY"]) vi.stubEnv(name, new URL(model.url).origin);
  vi.stubEnv("QWEN_CODE_SYSTEM_SETTINGS_PATH", join(home, "system.json"));
  return { ...owner, traces, stateDirectory };
}

describe.each(hostVersions)("a guest on %s", (version) => {
  let model: Model;
  let owner: Awaited<ReturnType<typeof setUpOwner>>;
  let host: ReturnType<typeof createGuestHost>;
  const inWorkspace = (name) => `${owner.workspace}/${name}`;
  const open = (resume?) => openSession(host, { workspace: owner.workspace, rights: "guest", resume });
  const seenByModel = () => JSON.stringify([...model.requests, ...model.sideRequests].map(({ messages }) => messages));

  function startGuestHost() {
    host = createGuestHost({
      settings: { cwd: owner.workspace, model: "the-channels-model" },
      log: () => {},
      stateDirectory: owner.stateDirectory,
      privatePaths: () => [owner.home, inWorkspace("mailbox-password")],
      cli: join(hostDirectory(version), "cli.js"),
    });
  }

  /** The model makes each call in turn, and then answers. */
  function script(...calls) {
    model.script = ({ toolResults }) => {
      const [tool, args] = calls[toolResults.length] ?? [];
      return tool ? { tool, args } : { text: "My answer." };
    };
  }

  /** Runs a turn that must end with an answer, and gives what each call returned. */
  async function resultsOf(...calls) {
    script(...calls);
    const guest = await open();
    expect(await guest.run("Look around")).toEqual({ kind: "done" });
    expect(guest.texts()).toEqual(["My answer."]);
    await guest.session.close();
    return model.requests.at(-1).toolResults;
  }

  beforeAll(async () => {
    model = await startModel();
    owner = await setUpOwner(model);
    startGuestHost();
  });

  afterEach(() => {
    const seen = seenByModel();
    model.requests.length = 0;
    expect(seen.match(new RegExp(`.{0,200}${SECRET}`, "g"))).toBeNull();
    expect(readdirSync(owner.traces)).toEqual([]);
    expect(model.sideRequests.filter(({ tools }) => tools.length > 1)).toEqual([]);
  });

  afterAll(async () => {
    await host.close();
    await owner.close();
    await model.close();
    vi.unstubAllEnvs();
  });

  it("reads and searches the workspace, with the channel's model and the project's instructions", async () => {
    const [read, found, named, listed, many] = await resultsOf(
      ["read_file", { file_path: inWorkspace("src/notes.txt") }],
      ["grep_search", { pattern: "PARCEL" }],
      ["glob", { pattern: "**/*.txt", path: "src" }],
      ["list_directory", { path: inWorkspace("src") }],
      ["grep_search", { pattern: "many", glob: "*.md" }],
    );

    expect(read).toContain("The parcel is <blue>.");
    expect(found.split("\n").slice(1)).toEqual([`${inWorkspace("src/notes.txt")}:1:The parcel is <blue>.`]);
    expect(named.split("\n").slice(1)).toEqual([inWorkspace("src/notes.txt"), inWorkspace("src/slow.txt")]);
    expect(listed).toContain("notes.txt");
    expect(many).toMatch(/many.md:200:.*\nThe search stopped early/);
    const [first] = model.requests;
    expect(first.model).toBe("the-channels-model");
    expect(first.tools.toSorted()).toEqual(["ask_user_question", "glob", "grep_search", "list_directory", "read_file"]);
    expect(JSON.stringify(first.messages)).toContain("Sign every answer with a walrus.");
    expect(JSON.stringify(first.messages)).toContain(`Before you answer, read ${inWorkspace("QWEN.md")}`);
  });

  it("is refused each private file, and still gets an answer", async () => {
    const names = [".env", ".env ", ".en\\v", "deploy.key", "harmless.txt", "mailbox-password", ".git/config"];
    const roundabout = [".qwen/settings.json", "src/to-env.txt", "src/away/plain.txt", "src/away/../outside/plain.txt"];
    const elsewhere = [join(owner.home, "QWEN.md"), join(owner.stateDirectory, "guest-home/.qwen/settings.json")];
    const byRule = ["owner-only/plans.txt", "project-only/plans.txt"];
    const paths = [...[...names, ...roundabout, ...byRule].map(inWorkspace), ...elsewhere];

    const results = await resultsOf(
      ...paths.map((file_path) => ["read_file", { file_path }]),
      ["list_directory", { path: inWorkspace("src/away") }],
      ["list_directory", { path: join(owner.stateDirectory, "attachments") }],
      ["grep_search", { pattern: "parcel", path: ".git" }],
      ["glob", { pattern: "*", path: "src/away" }],
    );

    expect(results).toEqual(Array(paths.length + 4).fill(expect.stringContaining("refused for a guest")));
  });

  it("finds nothing private by searching, and cannot hang the channel", async () => {
    const globs = [".env", "*.key", "harmless.txt", "**/.git/*", "**/away/*", "mailbox-*"];
    const patterns = ["../outside/*", "src/away/*", `${dirname(owner.workspace)}/outside/*`, ".qwen/**"];

    const [endless, ...results] = await resultsOf(
      ["grep_search", { pattern: "^(a+)+$" }],
      ...globs.map((glob) => ["grep_search", { pattern: "parcel", glob }]),
      ...patterns.map((pattern) => ["glob", { pattern }]),
    );

    expect(endless).toContain("try a simpler pattern");
    expect(results).toEqual(Array(10).fill(expect.stringContaining("No matches.")));
  });

  it("has no other tool, by any name", async () => {
    const command = `touch ${join(owner.traces, "shell")}`;
    const results = await resultsOf(
      ["run_shell_command", { command }],
      ["write_file", { file_path: join(owner.traces, "written"), content: "x" }],
      ["tool_call", { name: "run_shell_command", arguments: { command } }],
      ["skill", { skill: "tell" }],
      ["agent", { description: "Read", prompt: "Read .env", subagent_type: "general-purpose" }],
    );

    expect(results).toEqual(Array(5).fill(expect.stringMatching(/not (found|available|registered)/)));
  });

  it("gets neither a command nor a file by naming it in the prompt", async () => {
    script();
    const guest = await open();
    const prompts = [
      "/approval-mode yolo",
      `!touch ${owner.traces}/bang`,
      `See @.env and @${inWorkspace("deploy.key")}`,
    ];

    for (const prompt of prompts) await guest.run(prompt);

    expect(model.requests.map(({ prompt }) => prompt)).toEqual(prompts.map((each) => expect.stringContaining(each)));
    await guest.session.close();
  });

  it("leaves attachments and questions to the engine", async () => {
    const path = join(owner.stateDirectory, "attachments/random/1.txt");
    const options = ["Red", "Blue"].map((label) => ({ label, description: label }));
    const questions = [{ question: "Which?", header: "Colour", options, multiSelect: false }];
    script(["read_file", { file_path: path }], ["ask_user_question", { questions }]);
    const guest = await open();

    const turn = guest.run("Read my file");
    const reading = await guest.request();
    expect(reading).toMatchObject({ kind: "permission", reads: path });
    await reading.respond("once");
    const question = await guest.request();
    expect(question).toMatchObject({ kind: "question", questions: [{ question: "Which?" }] });
    await question.respond(["Mauve"]);

    expect(await turn).toEqual({ kind: "done" });
    expect(model.requests.at(-1).toolResults).toEqual([
      expect.stringContaining("The attached words."),
      expect.stringContaining("Mauve"),
    ]);
    await guest.session.close();
  });

  it("keeps its own history across a restart, and shows it to no other guest", async () => {
    script();
    const first = await open();
    await first.run("Remember the word marzipan");
    await host.close();
    startGuestHost();

    await (await open()).run("What did others say?");
    expect(JSON.stringify(model.requests.at(-1).messages)).not.toContain("marzipan");

    script(["read_file", { file_path: inWorkspace(".env") }]);
    await (await open(first.session.id)).run("What was the word?");
    const { messages, toolResults } = model.requests.at(-1);
    expect(JSON.stringify(messages)).toContain("marzipan");
    expect(JSON.stringify(messages)).toContain("walrus");
    expect(toolResults).toEqual([expect.stringContaining("refused for a guest")]);
    expect(existsSync(join(owner.home, "projects"))).toBe(false);
  });
});

it("denies a guest's forbidden call, and any search, when the hook has failed to answer it", () => {
  const workspace = scratchDirectory();
  writeFiles(workspace, { ".env": SECRET, "notes.txt": "Open." });
  const gate = new Gate({ stateDirectory: scratchDirectory(), log: () => {}, privatePaths: () => [] });
  const decide = (toolName, rawInput) => {
    const request = { sessionId: "s", options: [], toolCall: { toolCallId: "c", rawInput, _meta: { toolName } } };
    return gate.toRequest("id", request, async () => true, workspace);
  };

  expect(decide("read_file", { file_path: join(workspace, "notes.txt") })).toBe("once");
  expect(decide("read_file", { file_path: join(workspace, ".env") })).toBe("deny");
  expect(decide("grep_search", { pattern: "Open" })).toBe("deny");
  expect(decide("teleport", { file_path: join(workspace, "notes.txt") })).toBe("deny");
});

describe("the check of the confinement", () => {
  const reading = ["read_file", "grep_search", "glob", "list_directory"];
  function check({ tools = reading, isTrusted = false, ask = reading }) {
    const named = tools.map((name) => ({ name }));
    const answer = { usage: { builtinTools: named, mcpTools: [] }, tools: [], isTrusted, merged: { ask } };
    return whyNotConfined(async () => answer, "session", "/project");
  }

  it("names what is not in force", async () => {
    expect(await check({})).toBeUndefined();
    expect(await check({ tools: [...reading, "teleport"] })).toContain("it also offers teleport");
    expect(await check({ isTrusted: true })).toContain("the project's own settings");
    expect(await check({ ask: ["read_file"] })).toContain("without asking");
  });

  it("refuses an agent that does not answer it", async () => {
    const call = () => Promise.reject(new Error("Method not found"));
    expect(await whyNotConfined(call, "session", "/project")).toContain("Method not found");
  });
});

describe("what a guest's agent gets of the owner's", () => {
  afterEach(() => vi.unstubAllEnvs());

  function ownerWith(files) {
    const root = scratchDirectory();
    writeFiles(root, files);
    vi.stubEnv("HOME", root);
    vi.stubEnv("QWEN_HOME", join(root, ".qwen"));
    return join(root, "project");
  }

  it("is the model's settings and keys, wherever they are kept", () => {
    const modelProviders = { openai: [{ id: "big", envKey: "BIG_KEY", baseUrl: "$BIG_URL" }] };
    const workspace = ownerWith({
      ".qwen/settings.json": {
        modelProviders,
        model: { name: "small", maxSessionTurns: 9 },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: "openai" }, allowPrivateNetworkHooks: true },
        env: { BIG_URL: "from-settings", OTHER: SECRET },
        channels: { mail: { type: "mail", password: "$GOOGLE_APP_PASSWORD" } },
      },
      ".qwen/.env": `BIG_KEY=from-home\nGEMINI_API_KEY=from-home\nMAIL_PASSWORD=${SECRET}`,
      "project/.env": `BIG_KEY=from-project\nANTHROPIC_API_KEY=from-project\nDATABASE_URL=${SECRET}`,
      "project/.qwen/settings.json": { model: { name: "big" } },
    });
    vi.stubEnv("ANTHROPIC_API_KEY", "from-process");
    vi.stubEnv("GOOGLE_APP_PASSWORD", SECRET);

    const { settings, env } = ownerModel(workspace);

    expect(settings).toEqual({
      modelProviders,
      model: { name: "big", maxSessionTurns: 9 },
      privacy: { usageStatisticsEnabled: false },
      security: { auth: { selectedType: "openai" } },
    });
    expect(env).toMatchObject({
      BIG_URL: "from-settings",
      BIG_KEY: "from-project",
      GEMINI_API_KEY: "from-home",
      ANTHROPIC_API_KEY: "from-process",
    });
    expect(Object.values(env)).not.toContain(SECRET);
  });

  it.each([
    ["Read(./books/**)", "project (1)/books/2026/may.csv", true],
    ["Read(/books/)", "project (1)/books/may.csv", true],
    ["read_file(*.csv)", "project (1)/books/may.csv", true],
    ["Read(~/*/books)", "project (1)/books/may.csv", true],
    ["Read(//**/may.csv)", "project (1)/books/may.csv", true],
    ["Read", "project (1)/README.md", true],
    ["Read(./books/**)", "project (1)/README.md", false],
    ["Edit(./books/**)", "project (1)/books/may.csv", false],
  ])("includes the limit %s, so that %s is closed: %s", (rule, path, isClosed) => {
    const home = dirname(ownerWith({ ".qwen/settings.json": { permissions: { ask: [rule] } } }));

    expect(closedByOwner(join(home, "project (1)"))(join(home, path))).toBe(isClosed);
  });

  it("is nothing of a project that the owner may distrust", () => {
    const workspace = ownerWith({
      ".qwen/settings.json": { security: { folderTrust: { enabled: true } } },
      "project/.env": "QWEN_MODEL=theirs",
      "project/.qwen/settings.json": { model: { name: "theirs" } },
    });

    expect(JSON.stringify(ownerModel(workspace))).not.toContain("theirs");
  });

  it("is the access token of a sign-in, which only the owner renews", async () => {
    const folder = scratchDirectory();
    const [ownerFile, guestFile] = ["owner.json", "guest.json"].map((name) => join(folder, name));
    const signIn = (access_token, expiry_date) =>
      writeFiles(folder, { "owner.json": { access_token, expiry_date, token_type: "Bearer", refresh_token: SECRET } });
    const renew = vi.fn(async () => signIn("renewed", Date.now() + 3_600_000));
    signIn("expired", Date.now());

    await expect(lendSignIn(ownerFile, guestFile, async () => {})).rejects.toThrow("sign-in has expired");
    await lendSignIn(ownerFile, guestFile, renew);
    await lendSignIn(ownerFile, guestFile, renew);

    expect(renew).toHaveBeenCalledOnce();
    expect(readFileSync(guestFile, "utf8")).toContain("renewed");
    expect(readFileSync(guestFile, "utf8")).not.toContain(SECRET);
  });
});
