import type { ModelAnswer, ModelRequest } from "@mail/testkit";

export const STAND_IN_TRICKS = `  report        it asks for permission to write a file, then mails you the file
  run COMMAND   it runs the command on this machine, and asks first unless the command only reads`;

const REPORT = "report.md";

const say = (text: string): ModelAnswer => ({ text: `[Scripted stand-in, not a model]\n\n${text}` });

/** Takes the model's place. All around it is real: the host, its tools and its permission requests. */
export function standIn({ prompt, toolResults }: ModelRequest, workspace: string): ModelAnswer {
  const [, command] = /^run +(.+)/im.exec(prompt) ?? [];
  const result = toolResults.at(-1);
  if (command) return result === undefined ? { tool: "run_shell_command", args: { command } } : say(result);
  if (!/^report\b/im.test(prompt)) return say(`Your mail reached the agent. I know two tasks:\n\n${STAND_IN_TRICKS}`);
  if (result !== undefined) return say(`Here is your report.\n\n[FILE: ${REPORT}]`);
  const content = `# Report\n\nWritten in the sandbox at ${new Date().toISOString()}.\n`;
  return { tool: "write_file", args: { file_path: `${workspace}/${REPORT}`, content } };
}
