import { expect, test } from "vitest";
import { bareAnswer } from "../src/index.ts";

test.each([
  "2",
  "2\n\nThanks, Alice",
  "2\nThanks,\nAlice",
  "2\r\n\r\nThanks,\r\nalice\r\n",
  "2\n\nBest regards\nAlice Smith",
  "2\n\nThanks and regards,\n\nAlice Smith\nHead of Product | Example Inc.\nTel: +1 555 0100\nalice@example.com",
  "2\n\nThanks!\n\nBest,\nAlice\n\nSent from my iPhone",
  "2, thanks!",
  "Hi,\n\n2\n\nCheers",
  "Hello Agent,\n2",
  "Hallo,\n\n2\n\nMit freundlichen Grüßen\nAlice von Berg",
  "Bonjour,\n2\nMerci,\nCordialement,\nAlice",
  "2\nUn saludo,\nAlicia",
  "2\nObrigada,\nAlice",
  "2\nMet vriendelijke groet,\nAlice",
  "2\nС уважением,\nАлиса",
  "你好，\n2\n谢谢！\n张三",
  "2\n\nよろしくお願いいたします。\n山田 太郎",
  "2\n감사합니다.\n김민수 드림",
  "> Which one?\n> 1. Keep\n> 2. Drop\n\n2",
  "2\n\n[cid:image001.png@01DA]\n[image: logo]\ufffc",
])("%j is the answer 2", (text) => expect(bareAnswer(text)).toBe("2"));

test.each([
  "2\nbut keep the old name",
  "2\nThanks, but keep the old name",
  "2\n\nThanks,\nAlice\n\nP.S. keep the old name",
  "2\nThanks\nUse Postgres",
  "2\nThanks\nNo",
  "2\n谢谢\n先别部署",
  "2\nThanks\nhttps://example.com/pull/1",
  "1\n2\nPostgres",
  "1\nBest",
  "Hello World\n2",
  "Hi, use the second\nand hurry",
  "Tell Bob, thanks",
  "Thanks",
  "```\n> prompt\n```",
  "",
])("%j stays whole", (text) => expect(bareAnswer(text)).toBe(text));

test("answers to several questions stay, each on its line", () => {
  expect(bareAnswer("Hi,\n> Which?\n2\n> Where?\nstaging\n\nThanks, Alice")).toBe("2\nstaging");
});
