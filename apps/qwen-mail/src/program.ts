import { Command, Option } from "commander";
import manifest from "qwen-email-channel/package.json" with { type: "json" };

const collect = (value: string, earlier: string[] = []) => [...earlier, value];
const JSON_HELP = "print JSON";

const OLDEST_NODE = "22.19";

/** The extension builds on Node 20, so people try the command there too. Only `inspect` can run. */
function requireNode(command: string): void {
  const isOlder = process.versions.node.localeCompare(OLDEST_NODE, "en", { numeric: true }) < 0;
  if (isOlder && command !== "inspect") {
    throw new Error(
      `${command} needs Node ${OLDEST_NODE} or later, as the channel does. This is Node ${process.versions.node}.`,
    );
  }
}

/** Each command's code is loaded when it runs, so that `--help` and `inspect` start fast. */
function createProgram(): Command {
  const program = new Command("qwen-mail")
    .description("Set up, check and repair Qwen Code's mail channel")
    .version(manifest.version)
    .showHelpAfterError("Add --help to see what is accepted.")
    .hook("preAction", (_program, command) => requireNode(command.name()));
  const channelCommand = (name: string, description: string) =>
    program.command(name).description(description).argument("[name]", "the channel (default: the only mail channel)");

  addInitOptions(program.command("init"))
    .description("test a mailbox, and add its channel to settings.json")
    .argument("[name]", "the new channel's name", "agent-mail")
    .action(async (name, options) => (await import("./init/init.ts")).init(name, options));
  channelCommand("login", "sign in with OAuth").action(async (name) => (await import("./login.ts")).login(name));
  channelCommand("doctor", "check the settings, the servers, the state and the host")
    .option("--send-to <address>", "also send a test mail to this allowed address")
    .option("--json", JSON_HELP)
    .action(async (name, options) => (await import("./doctor/doctor.ts")).doctor(name, options));
  channelCommand("status", "show what is waiting, and why recent mail did not run")
    .option("--json", JSON_HELP)
    .action(async (name, options) => (await import("./status.ts")).status(name, options));
  channelCommand("reconcile", "show what a crash left uncertain, and settle the chosen records")
    .option("--uid <uid>", "settle this task (repeatable)", collect)
    .option("--message-id <id>", "settle this sent mail (repeatable)", collect)
    .addOption(new Option("--all", "settle every record").conflicts(["uid", "messageId"]))
    .option("--json", JSON_HELP)
    .action(async (name, options) => (await import("./reconcile.ts")).reconcile(name, options));
  program
    .command("inspect")
    .description("show what the channel would make of saved mail")
    .argument("<file...>", ".eml files")
    .option("--json", "print one line of JSON for each file")
    .action(async (files, options) => (await import("./inspect.ts")).inspect(files, options));
  return program;
}

function addInitOptions(command: Command): Command {
  command
    .option("--address <address>", "the agent's own mailbox")
    .option("--allow <address>", "who may send it tasks (repeatable)", collect)
    .option("--cwd <folder>", "where the agent works (default: this folder)")
    .option("--isolation <kind>", "worktree or none (default: worktree in a git repository)")
    .option("--unattended", "after a crash, start again without waiting for `reconcile`")
    .option("--no-unattended", "after a crash, wait for `reconcile` (default without a terminal)")
    .option("--skip-test", "save without testing the login")
    .option("--force", "replace a channel of the same name")
    .optionsGroup("Servers, where the address does not reveal them:")
    .option("--provider <id>", "such as gmail, fastmail or microsoft")
    .option("--user <name>", "the login name (default: the address)");
  for (const protocol of ["imap", "smtp"]) {
    command
      .option(`--${protocol}-host <host>`, `the ${protocol.toUpperCase()} server`)
      .option(`--${protocol}-port <port>`, "its port, if not the usual one")
      .option(`--${protocol}-starttls`, "use STARTTLS in place of implicit TLS")
      .option(`--no-${protocol}-starttls`, "use implicit TLS, whatever the port");
  }
  const logins = [
    new Option("--password-stdin", "read the password from standard input, and keep it in a private file"),
    new Option("--password-env <variable>", "use the password in this environment variable"),
    new Option("--password-file <file>", "use the first line of this file"),
    new Option("--password-command <command>", "use the first line that this command prints"),
    new Option("--oauth-client-id <id>", "use OAuth, with your Microsoft or Google application"),
  ];
  command.optionsGroup("Login (one way):");
  for (const option of logins) {
    command.addOption(option.conflicts(logins.filter((each) => each !== option).map((each) => each.attributeName())));
  }
  return command
    .option("--oauth-flow <flow>", "how to sign in to Microsoft: device (default) or pkce")
    .option("--oauth-tenant <tenant>", "its Microsoft tenant")
    .option("--oauth-secret-env <variable>", "the environment variable that holds its client secret");
}

export async function runProgram(): Promise<void> {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough. The command still finishes what it was changing.
    if (error.code !== "EPIPE") throw error;
  });
  try {
    await createProgram().parseAsync();
  } catch (error) {
    (await import("./output.ts")).fail(error);
  }
}
