import { describe, expect, test } from "vitest";
import { automaticContentReason, automaticReason } from "../src/index.ts";

const reasonOf = (text, subject = "Re: Task", source = "") =>
  automaticContentReason({ subject, text }, Buffer.from(source));
const GMAIL_PART = "--b\r\nContent-Type: text/vnd.google.email-reaction+json; charset=UTF-8\r\n\r\n{}";

describe("a reaction", () => {
  test.each([
    ["🎉\n\nBo Lund reacted via Gmail\n<https://www.example.com/about>"],
    ["👍🏽\n\nBo Lund reaccionó a través de Gmail\n<https://example.com/?utm_campaign=emojireactionemail#app>"],
    ["❤️\n\nBo Lund hat über Gmail reagiert", GMAIL_PART],
    ["🇸🇪", "--b\r\nContent-Disposition: reaction\r\n\r\n"],
    ["[laugh]         Lund, Bo A reacted to your message:"],
    ["[heart] bo lund reacted to your message:"],
    ["| Bo Lund reacted to your message:\n-----\n________\nFrom: Agent\n\nShall I?"],
    ["Bo van Lund reacted to your message:"],
    ["[image: like]\nBo Lund a réagi à votre message\u00a0:"],
    ["<https://example.com/assets/reaction/like.png> Bo Lund hat auf Ihre Nachricht reagiert:"],
    ["[celebrate]\tBo Lund reagerade på ditt meddelande:"],
  ])("is seen in %j", (text, source) => expect(reasonOf(text, undefined, source)).toBe("reaction"));

  test.each([
    ["👍"],
    ["2", GMAIL_PART],
    ["👍\n\nNow fix the Gmail import"],
    ["👍 Parse the attached mail", GMAIL_PART],
    ["[like]  Bo Lund reacted to your message:\n-----\nTask: filter these out"],
    ["Find out why nobody reacted to your message:"],
    ["[like]  Bo Lund reacted to your message:\n\nFilter out mails like this one."],
    ['The parser fails on "Bo reacted via Gmail"'],
  ])("is not seen in %j", (text, source) => expect(reasonOf(text, undefined, source)).toBeNull());

  test("can be the whole mail", () => {
    expect(automaticReason([{ name: "content-disposition", value: "Reaction" }])).toBe("reaction");
  });
});

describe("an unmarked away notice", () => {
  test.each([
    ["Out of Office reply", "I'm on annual leave until 3 May."],
    [
      "Out of Office",
      "Thank you for your email.\n\nI am currently out of the office. Back on Monday.\n\nBest,\nBo Lund",
    ],
    [
      "Automatic reply: Task",
      "I am travelling this week. Our team moved to Oslo. For urgent matters, please contact Al.",
    ],
    ["AUTO: Bo Lund is out of the office (returning 05/03/2027)", "I am out of the office until 05/03/2027."],
    ["Re: Task", "I am on vacation with limited access to email. I will respond when I return."],
    ["Abwesenheitsnotiz", "Ich bin bis zum 11. Januar nicht im Büro. Bitte wenden Sie sich an Al."],
    ["Réponse automatique : Tâche", "Je suis absente jusqu'au 11 janvier."],
    ["自动回复：任务", "我正在休假，1月11日回来。"],
  ])("is seen under %j", (subject, text) => expect(reasonOf(text, subject)).toBe("auto-reply"));

  test.each([
    ["Out of Office reply", "Implement this feature for the help desk."],
    ["Out of Office reply", "I am away next week. Please write me one."],
    ["Out of Office reply", 'The template should say "I am away until Monday".'],
    ["Out of office", "I am away until Monday, so run the nightly tests for me."],
    ["Out of office", "I am away until Monday. The build is broken and needs a look."],
    ["Out of office reply is sent twice", "I am away and people get it twice."],
    ["Re: Task", "I am away until Monday."],
    ["Re: Task", "I am out of ideas. I will reply later."],
    ["Holiday calendar", "I am away and the calendar does not show it."],
    ["Re: Task", "Yes. I am away until Monday and will not read mail."],
    ["Re: Task", "2\n\nI am away until Monday and will not read mail."],
    ["Re: Task", "/approve\nI am away until Monday and will not read mail."],
  ])("is not seen in %j, %j", (subject, text) => expect(reasonOf(text, subject)).toBeNull());
});
