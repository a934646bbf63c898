import type { ModelAnswer, ModelRequest } from "@mail/testkit";
import { TYPO } from "./project.ts";

export const STAND_IN_TRICKS = `  fix           it asks for permission to mend a typo, and the change comes back as a patch
  show FILE     it mails you a file of the project, such as ${TYPO.file}
  run COMMAND   it runs the command on this machine, and asks first unless the command only reads`;

const say = (text: string): ModelAnswer => ({ text: `[Scripted stand-in, not a model]\n\n${text}` });
const run = (command: string): ModelAnswer => ({ tool: "run_shell_command", args: { command } });

/** Takes the model's place. All around it is real: the host, its tools, its permission requests and git. */
export function standIn({ prompt, toolResults }: ModelRequest): ModelAnswer {
  const result = toolResults.at(-1);
  const [, command] = /^run +(.+)/im.exec(prompt) ?? [];
  if (command) return result === undefined ? run(command) : say(result);
  const [, file] = /^show +(.+)/im.exec(prompt) ?? [];
  if (file) return say(`Here it is.\n\n[FILE: ${file}]`);
  if (!/^fix\b/im.test(prompt)) return say(`Your mail reached the agent. I know these tasks:\n\n${STAND_IN_TRICKS}`);
  return result === undefined ? run(`echo '${TYPO.right}' > ${TYPO.file}`) : say(`I have mended ${TYPO.file}.`);
}
