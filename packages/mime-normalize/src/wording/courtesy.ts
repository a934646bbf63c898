// The polite words around an answer. Every pattern is matched against a folded line.
import { anyOf } from "../characters.ts";

export const GREETING = anyOf(
  /hi|hello|hey|dear|good (?:morning|afternoon|evening)|hallo|moin|servus|guten (?:tag|morgen|abend)|liebe[rs]?/,
  /bonjour|bonsoir|salut|hola|buen[oa]s (?:días|tardes)|olá|oi|bom dia|boa tarde|ciao|buongiorno|salve|hoi|beste/,
  /hej|hei|moi|cześć|dzień dobry|ahoj|dobrý den|szia|merhaba|γεια(?: σας| σου)?/,
  /привет|здравствуйте|добрый день|привіт|добрий день|[你您]好|こんにちは|お疲れ(?:様|さま)です|お世話になっております|안녕하세요/,
);

export const THANKS = anyOf(
  /(?:many )?thanks(?: a lot| again| so much| in advance)?|thank you(?: very much| so much)?|thx|cheers/,
  /danke(?: ?schön| dir| sehr)?|(?:vielen|besten) dank|merci(?: beaucoup| d['’]avance)?|(?:muchas )?gracias/,
  /(?:muito )?obrigad[oa]|grazie(?: mille)?|(?:alvast )?bedankt|dank (?:je|u)(?: ?wel)?|tack|takk?|kiitos/,
  /dzięki|dziękuję|děkuji|díky|köszönöm|mulțumesc|teşekkürler|ευχαριστώ|спасибо|дякую/,
  /谢谢[你您]?|謝謝[你您]?|多[谢謝]|感[谢謝]|ありがとう(?:ございます)?|감사합니다|고맙습니다/,
);

export const FAREWELL = anyOf(
  /(?:with )?(?:(?:best|kind|warm|kindest|warmest) )?regards|best wishes|all the best|best|br|(?:yours )?sincerely|yours(?: truly)?/,
  /(?:mit )?(?:(?:freundliche|beste|viele|liebe|herzliche|schöne)n? )?gr(?:ü|ue)(?:ß|ss)en?|gru(?:ß|ss)|mfg|[lv]g/,
  /(?:bien )?cordialement|bien à (?:vous|toi)|bonne journée|(?:un )?saludos?(?: cordiales)?|atentamente/,
  /atenciosamente|(?:um )?abraços?|cumprimentos|(?:(?:cordiali|distinti) )?saluti|(?:met )?(?:vriendelijke )?groet(?:en|jes)?/,
  /(?:med )?(?:vänliga? )?hälsning(?:ar)?|(?:med )?(?:ve(?:nn?lig) )?hilsen|mvh|(?:ystävällisin )?terveisin/,
  /pozdrawiam|z poważaniem|s pozdravem|üdv(?:özlettel)?|cu stimă|saygılar(?:ımla)?|με εκτίμηση|с уважением|з повагою/,
  /祝好|此致|敬礼|(?:以上、?)?(?:どうぞ)?(?:よろしく|宜しく)お願い(?:いた|致)?します|수고하세요/,
);

/** Capitalised or short like a name, but an answer or an order. */
export const NOT_A_NAME = anyOf(
  /^(?:yes|no|ok(?:ay)?|not?|none|both|all|but|only|stop|wait|cancel|delete|drop|option|ja|nein|aber|oui|non|mais|s[ií]|não|да|нет)(?!\p{L})/u,
  /[别別不勿先要请請用删刪改但再都是否吧了停]|[요다마]$/,
);

/** What a client's plain text has in place of a picture. */
export const IMAGE_PLACEHOLDER = /\[(?:image: |cid:)[^[\]]*\]|<image\d+\.\w{3,4}>|\ufffc/g;
