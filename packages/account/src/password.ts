import { type ExecException, exec } from "node:child_process";
import { readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { CredentialError, systemFailure } from "./credential-error.ts";

/** The first of these that is set is used. */
export interface PasswordSource {
  readonly password?: string;
  /** A file whose first line is the password. */
  readonly passwordFile?: string;
  /** A shell command whose first line of output is the password. */
  readonly passwordCommand?: string;
}

const COMMAND_TIMEOUT_MS = 30_000;
const MAX_SOURCE_BYTES = 64 * 1024;
const SHELL_COMMAND_NOT_FOUND = 127;
/** Copied from a web page, the spaces may be no-break ones. */
const GROUPED_APP_PASSWORD = /^\s*(?:[a-z\d]{4}\s*){4}$/i;

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => homedir());
}

export async function readPassword({ password, passwordFile, passwordCommand }: PasswordSource): Promise<string> {
  if (password) return firstLine(Buffer.from(password), "password");
  if (passwordFile) return readPasswordFile(expandHome(passwordFile));
  if (passwordCommand) return firstLine(await runCommand(passwordCommand), "The output of passwordCommand");
  throw unavailable("No password is set: give password, passwordFile or passwordCommand");
}

/** "abcd efgh ijkl mnop" without its spaces. A password of any other shape stays as it is. */
export function withoutGroupSpaces(password: string): string {
  return GROUPED_APP_PASSWORD.test(password) ? password.replace(/\s/g, "") : password;
}

const unavailable = (message: string) => new CredentialError("unavailable", message);

function firstLine(bytes: Buffer, source: string): string {
  const [line] = new TextDecoder().decode(bytes).split(/[\r\n]/, 1);
  if (!line?.trim()) throw unavailable(`${source} has nothing on its first line`);
  // Providers lock an account after a few wrong passwords, so a garbled one is never tried.
  if (line.includes("\0") || line.includes("\uFFFD")) throw unavailable(`${source} is not UTF-8 text`);
  return line;
}

async function readPasswordFile(path: string): Promise<string> {
  const source = `passwordFile ${path}`;
  const fail = (cause: unknown): never => {
    throw systemFailure(`${source} cannot be read`, cause);
  };
  const stats = await stat(path).catch(fail);
  if (!stats.isFile()) throw unavailable(`${source} is not a regular file`);
  if (stats.size > MAX_SOURCE_BYTES) throw unavailable(`${source} is larger than ${MAX_SOURCE_BYTES} bytes`);
  return firstLine(await readFile(path).catch(fail), source);
}

function runCommand(command: string): Promise<Buffer> {
  const overdue = new AbortController();
  const timer = setTimeout(() => overdue.abort(), COMMAND_TIMEOUT_MS).unref();
  const limits = { signal: overdue.signal, killSignal: "SIGKILL", maxBuffer: MAX_SOURCE_BYTES } as const;
  return new Promise((resolve, reject) => {
    const child = exec(command, { ...limits, encoding: "buffer", windowsHide: true }, (error, stdout) => {
      clearTimeout(timer);
      // Node's error quotes the command and its stderr, and either may hold the secret: it is not kept as the cause.
      if (error) reject(unavailable(`passwordCommand ${describeExit(error)}`));
      else resolve(stdout);
    });
    child.stdin?.end();
  });
}

function describeExit({ code, name, signal }: ExecException): string {
  if (String(code) === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") return `printed more than ${MAX_SOURCE_BYTES} bytes`;
  if (name === "AbortError") return `did not finish within ${COMMAND_TIMEOUT_MS / 1000} seconds`;
  if (code === SHELL_COMMAND_NOT_FOUND) return "names a program that was not found";
  return `failed (${signal ?? `exit code ${code}`}). Run it in a terminal to see why`;
}
