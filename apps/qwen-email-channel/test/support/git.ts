import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { AGENT, composeMail, scratchDirectory } from "@mail/testkit";
import { YOU } from "./mail.ts";

const env = {
  PATH: process.env.PATH,
  HOME: scratchDirectory(),
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "You",
  GIT_AUTHOR_EMAIL: YOU,
  GIT_COMMITTER_NAME: "You",
  GIT_COMMITTER_EMAIL: YOU,
};

export const sh = (cwd, script, input = "") =>
  execFileSync("sh", ["-ec", script], { cwd, env, input, encoding: "utf8", stdio: "pipe" }).trimEnd();

export function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function makeRepository(files = { "a.txt": "one\n" }, folder = scratchDirectory()) {
  write(folder, files);
  sh(folder, "git init -qb main; git add -A; git commit -qm Start");
  return folder;
}

/** Runs plain `git am` in a fresh clone of the repository's main branch, and returns the clone. */
export function applyTo(repository, mbox) {
  const clone = scratchDirectory();
  sh(clone, `git clone -qb main '${repository}' .; git am`, mbox);
  return clone;
}

export const treeOf = (folder, revision = "HEAD") => sh(folder, `git rev-parse '${revision}^{tree}'`);
export const branchOf = ({ text }) => /^Branch: (.*)/m.exec(text)?.[1];
export const patchOf = ({ attachments }) => attachments.find(({ filename }) => filename.endsWith(".patch"))?.content;
export const worktreesOf = (repository) =>
  Array.from(sh(repository, "git worktree list --porcelain").matchAll(/^worktree (.*)/gm), ([, path]) => path).slice(1);

/** A clone with `count` more commits, as a contributor has it. */
export function contribute(repository, count) {
  const clone = scratchDirectory();
  const commits = `for n in $(seq ${count}); do echo "line $n " >> a.txt; git commit -qam "Add line $n"; done`;
  sh(clone, `git clone -q '${repository}' .; ${commits}`);
  return clone;
}

/** What real `git send-email` hands to sendmail for the clone's own commits, as the provider would store it. */
export async function sendEmail(clone, { format = "--cover-letter", send = "" } = {}) {
  const folder = scratchDirectory();
  write(folder, { sendmail: `#!/bin/sh\ncat > "${folder}/sent/$(printf %04d "$(ls '${folder}/sent' | wc -l)")"\n` });
  sh(
    clone,
    `mkdir '${folder}/sent'; chmod +x '${folder}/sendmail'
    git format-patch -q -o '${folder}/out' ${format} origin/main
    perl -pi -e 's/\\*\\*\\* SUBJECT HERE \\*\\*\\*/More lines/; s/\\*\\*\\* BLURB HERE \\*\\*\\*/Please review these./' '${folder}'/out/*
    git send-email --quiet --confirm=never --suppress-cc=all --8bit-encoding=UTF-8 --from=${YOU} --to=${AGENT} \
      --sendmail-cmd='${folder}/sendmail' ${send} '${folder}'/out/*`,
  );
  const { raw } = await composeMail({ from: YOU, text: "" });
  const [verdict] = /^Authentication-Results:.*\r\n(?: .*\r\n)*/.exec(raw.toString());
  return readdirSync(join(folder, "sent"))
    .sort()
    .map((name) => {
      const text = readFileSync(join(folder, "sent", name), "latin1").replaceAll("\n", "\r\n");
      const messageId = /^Message-Id: (.*)/im.exec(text)[1];
      return { messageId, raw: Buffer.from(verdict + text, "latin1"), unproven: Buffer.from(text, "latin1") };
    });
}
