// What clients and gateways add around a sender's words. Every pattern is matched against folded text.
import { anyOf } from "../characters.ts";

const PRODUCT = anyOf(
  /iphone|ipad|ios|android|blackberry|galaxy|samsung|huawei|xiaomi|pixel|xperia|smartphone|(?:windows|mobile) (?:phone|device)/,
  /outlook|yahoo|proton ?mail|gmail|aol|typeapp|bluemail|sparrow|spark|superhuman|thunderbird|k-9 mail|mail for windows/,
).source;
// Few words may stand around the product's name, so that a sentence that starts the same way is kept.
const AROUND = String.raw`(?:[\p{L}\d&!-]+ ){0,2}(?:${PRODUCT})(?:[ -](?:${PRODUCT}|\S{0,4}\d\S{0,3}|mail|app|mobile|phone|device|tablet|pro|gerät|secure email|for|für|pour|para|per|voor|on|sur|no|mac|windows)){0,5}`;
const SENT_FROM = anyOf(
  /sent (?:from|via|with|using)|get|envoyé (?:de|depuis|à partir de|avec)|obtenir|télécharger|gesendet (?:von|mit)/,
  /enviado (?:desde|d[eo]|com|con)|obtener|obter|inviato (?:da|dal|con)|(?:verzonden|verstuurd) (?:vanaf|met|vanuit)/,
  /sendt fra|skickat från|wysłane z|odesláno z|отправлено (?:с|из)/,
).source;

/** A whole line that a mail app adds by default. */
export const APP_SIGNATURE = anyOf(
  new RegExp(`^(?:${SENT_FROM})(?<!get) (?:(?:my|mon|mi|meu|mio|mijn|min|meinem) )?${AROUND}\\.?$`, "u"),
  /^(?:get|obtenir|télécharger|obtener|obter o|scarica|获取|取得) ?outlook (?:for|pour|para|per) (?:ios|android|mac)$/,
  new RegExp(`^von meinem ${AROUND} gesendet\\.?$`, "u"),
  /^outlook (?:für|for) (?:ios|android) ?(?:beziehen|herunterladen|を入手)$|^(?:ios|android)용 outlook 다운로드$/,
  /^yahoo mail: search, organi[sz]e, conquer$|^sent from my (?:phone|mobile|tablet)\.?$/,
  /^(?:发自|來自|来自)(?:我的)? ?(?:iphone|ipad|(?:华为|小米|荣耀|智能)?手机|(?:手机)?qq ?邮箱|网易(?:手机)?邮箱(?:大师)?|企业微信|foxmail)$/,
  /^從我的 ?(?:iphone|ipad) ?傳送$|^(?:iphone|ipad|android|galaxy|スマートフォン) ?から送信$/,
  /^(?:나의|내) ?(?:iphone|ipad|galaxy) ?에서 보(?:냄|낸 메일|냈습니다)\.?$|^네이버 ?메일 ?앱에서 보냈습니다\.?$/,
);

export const CLOSING = anyOf(
  /^(?:(?:best|kind|warm) )?(?:regards|wishes)|^(?:best|thanks|thank you|cheers|sincerely)\W*$|grüßen?\W*$|cordialement/,
  /^(?:un )?saludos?|^atenciosamente|^cordiali saluti|groet(?:en)?\W*$|^с уважением/,
);

/** The sender has more to say. */
export const AFTERTHOUGHT = anyOf(
  /^\W{0,3}(?:p\.? ?p?\.?s\b|also\b|btw\b|edit:|update:|note:|todo\b|oh\b|and\b|then\b|one more)/,
  /^(?:please|run|use|fix|add|remove|make|check|keep|skip|push|merge|deploy|restart|do not|don['’]t|never|see) \S/,
  /^(?:urgent|important|asap|readme)\b/,
  /^(?:追伸|추신|另外?|补充|还有)|请|請|ください|주세요/,
);

const MIN_DISCLAIMER_BYTES = 100;
const THIS_MAIL = anyOf(
  /\bthis (?:e-?mail|message|communication|transmission)|diese (?:e-?mail|nachricht)|\bce (?:message|courriel)|cet e-?mail/,
  /est[ea] (?:mensa|correo|e-?mail)|questo messaggio|questa e-?mail|dit bericht|deze e-?mail|(?:это|данное) (?:сообщение|письмо)/,
  /[本此](?:电子|電子)?[邮郵]件|(?:この|本)(?:電子)?メール|[본이] 메일/,
);
const SECRECY = /confiden|privileged|vertraulich|riservat|vertrouwelijk|конфиденциальн|保密|机密|機密|기밀/i;
const WRONG_READER =
  /recipient|addressee|in error|intended|empfänger|adressat|destinat|geadresseerde|адресат|收件人|宛先|誤|수신/i;

export function isDisclaimer(text: string): boolean {
  return (
    Buffer.byteLength(text) >= MIN_DISCLAIMER_BYTES && [THIS_MAIL, SECRECY, WRONG_READER].every((cue) => cue.test(text))
  );
}

/** A line of the footer that a list server or a virus scanner appends. */
export const SERVER_FOOTER = anyOf(
  /^\S+ mailing list(?: -- \S+)?$|^to unsubscribe(?: from this (?:group|list)|,? (?:send an )?e-?mail)|^you received this message because you are subscribed/,
  /^this (?:e-?mail|message) (?:has been|was) (?:checked|scanned) (?:for viruses|by)/,
);

/** A gateway says that the mail came from outside. */
export const FROM_OUTSIDE = anyOf(
  /^\W*(?:(?:caution|warning|attention|notice)\W+)?(?:ext|extern(?:al|e|o)?)(?: (?:e-?mail|sender|message|mail))?(?: warning| alert)?\s*(?:[^\w\s]|$)/,
  /(?:originat|c[ao]me|sent|received|is)\w* (?:from|by) (?:(?:a |an |some)\w* )?(?:outside|external)|is an external (?:e-?mail|message)/,
  /(?:don['’]t|not) often get e-?mail from|from an untrusted sender|not previously corresponded/,
  /von außerhalb|externe[nrm]? (?:e-?mail|absender|quelle|afzender)|erhalten nicht (?:oft|häufig) e-?mails/,
  /(?:provient|vient|provenant) de l['’]extérieur|(?:courriel|e-?mail|message|expéditeur|source) externe|recevez pas souvent/,
  /(?:fuera|fora) d[ea] (?:la |su |sua )?(?:organiza|empresa)|(?:correo|e-?mail|remitente|remetente|mensage?m|mittente) e[xs]tern[oa]/,
  /dall['’]esterno|van buiten|utanför organisationen|spoza organizacji|внешн\p{L}+ (?:отправител|письм|почт|источник)/u,
  /外部(?:邮件|郵件|发件人|寄件者|メール)|来自.{0,6}外部|來自.{0,6}外部|(?:社外|外部|組織外)から|외부 ?(?:메일|발신|에서)/,
);

/** The advice that follows in a gateway's banner. */
export const BANNER_ADVICE = anyOf(
  /\b(?:click|links?\b|attachment|sender|phish|suspicious|caution|warning|attention|careful|unless you|think before|help ?desk|why this is important)/,
  /\b(?:report (?:it|this|to)|contact (?:it|the|your)|(?:share|provide|give out) (?:your )?(?:password|credential))/,
  /achtung|vorsicht|warnung|klicken|anhänge|erfahren sie|cliquez|pièces? jointes?|prudence|découvrez|precaución|atenci[oó]n/,
  /clic|adjunto|cuidado|atenção|anexo|clique|attenzione|allegat|let op|bijlage|klik|внимание|ссылк|вложени/,
  /注意|警告|点击|點擊|链接|附件|谨慎|リンク|添付|주의|링크|첨부/,
);

/** What sets a gateway's banner apart from a person's remark about something external: a tag, or talk of the mail. */
export const SPEAKS_AS_GATEWAY = anyOf(
  /^[[*(【]|^(?:caution|warning|attention|notice|achtung)\b/,
  /mail|message|sender|nachricht|courriel|correo|mensage?m|messaggio|bericht|письм|[邮郵]件|メール|메일/,
);
