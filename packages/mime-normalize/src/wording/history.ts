// How clients word the start of history. Every pattern is matched against a folded line.
import { anyOf } from "../characters.ts";

export const WROTE = anyOf(
  /(?<!\p{L})(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|geschreven|skrev|skrifaði|kirjoitti)(?!\p{L})/u,
  /(?<!\p{L})(?:napisał(?:\(a\)|a)?|pisze|nap[sí]+al(?:\(a\)|a)?|írta|a scris|va escriure|yazdı|έγραψε)(?!\p{L})/u,
  /(?<!\p{L})(?:(?:на)?писал(?:\(а\)|а)?|написа|написав|пишет?|kirjutas|rašė|rakstīja|menulis|đã viết)(?!\p{L})/u,
  /写道|寫道|のメール|のメッセージ|書きました|작성|쓴 글|썼습니다/,
);

/** The word before the date in "On <date>, <name> wrote:". */
export const DATE_OPENER = anyOf(
  /on|at|le|am|el(?: día)?|em|no dia|às|a|il(?: giorno)?|in data|op|den|på|w dniu|dnia|dne|dňa|pe|la|în|pada|vào/,
  /в|на|στις|في|在|于|於/,
);

export const QUOTING = /^(?:quoting|zitat von|citando|citeren|selon|cytowanie|цитирую) /i;

export const ORIGINAL_MESSAGE = anyOf(
  /original(?: e-?mail| message| mail)?|repl(?:y|ied) message|ursprüngliche (?:nachricht|mail)|original[ -]?nachricht/,
  /(?:message|e-?mail) (?:d['’]origine|original)|mensa(?:je|gem) original|messaggio originale|mesaj original/,
  /(?:oorspronkelijk|origineel) bericht|oprindelig (?:besked|meddelelse)|opprinnelig melding|alkuperäinen viesti/,
  /(?:ursprungligt |original)meddelande|oryginalna wiadomość|wiadomość oryginalna|původní (?:zpráva|e-mail)/,
  /eredeti üzenet|orijinal (?:mesaj|ileti)|αρχικό μήνυμα|исходное сообщение|оригінальне повідомлення/,
  /(?:回复的|回覆的)?原始?[邮郵]件(?:信息)?|原始訊息|元のメッセージ|オリジナル ?メッセージ|원본 ?(?:메일|메시지)/,
);

export const FORWARDED_MESSAGE = anyOf(
  /(?:begin )?forwarded (?:message|e-?mail)(?: from .+| by .+)?|forwarded by .+|mail transféré/,
  /(?:anfang der )?weitergeleiteten? nachricht|(?:début du )?message (?:transféré|réexpédié)/,
  /(?:inicio del )?mensaje reenviado|(?:início da )?mensagem (?:re)?encaminhada|(?:inizio )?messaggio inoltrato/,
  /(?:begin )?doorgestuurd bericht|vidarebefordrat (?:meddelande|mejl)|(?:start på )?videresendt (?:besked|meddelelse|melding)/,
  /välitetty viesti|wiadomość przekazana(?: dalej)?|(?:treść|początek) przekaz\p{L}+ wiadomości|přeposlaná zpráva/u,
  /(?:начало )?(?:пересылаемо|переадресованно|перенаправленно)(?:е|го) сообщени[ея]/,
  /переслане повідомлення|továbbított (?:üzenet|levél)|mesaj redirecționat|[iİ]letilen (?:ileti|mesaj)|προωθημένο μήνυμα/,
  /(?:下面是被)?转发的?原?(?:邮件|消息)(?:信息)?|(?:開始)?轉寄的?(?:郵件|訊息)|転送(?:された)?(?:メッセージ|メール)|전달된 (?:메시지|메일)(?: 시작)?/,
);

export const HEADER_LABELS = {
  from: /from|von|de|da|van|fra|från|od|lähettäjä|feladó|de la|kimden|από|от(?: кого)?|від|发件人|寄件[者人]|差出人|送信者|보낸 ?사람/,
  /** Only a client's summary of a mail says "Sent"; a real header says "Date". */
  sent: anyOf(
    /sent(?: at| on)?|gesendet|envoyé(?: le)?|enviad[oa]s?(?: el| em)?|inviato|verzonden|sendt|skickat|lähetetty/,
    /wysłan[oe]|odesláno|elküldve|trimis|gönderi\p{L}+|στάλθηκε|отправлено|надіслано|message du/u,
    /发[送件](?:时间|日期)|寄件日期|傳送時間|已傳送|送信日時|보낸 ?(?:날짜|시간)/,
  ),
  date: /date|datum|dat[ao]|fecha|päivämäärä|dátum|tarih|дата|日期|时间|時間|日付|日時|날짜/,
  subject: anyOf(
    /subject|betreff|thema|objet|sujet|asunto|assunto|oggetto|onderwerp|emne|ämne|aihe|temat|předmět|tárgy|subiect|konu/,
    /θέμα|тема|主 ?题|主題|主旨|件名|제목/,
  ),
  recipient: anyOf(
    /to|b?cc|reply-to|an|(?:blind)?kopie|per|antwort an|[aà]|pour|copie(?: à)?|para|aan|til|till|kopia?|vastaanottaja|do|dw|komu/,
    /címzett|către|kime|προς|кому|копия|收件[人者]|抄送人?|副本|宛先|받는 ?사람|참조/,
  ),
};

/** A field that Outlook adds below the subject in its header block. */
export const FURTHER_HEADER = anyOf(
  /^\*?(?:importance|sensitivity|attachments?|priorität|wichtigkeit|anlagen?|pièces jointes|importancia|重要[性度]|附件) ?:/,
);

export const REPLY_PREFIX = anyOf(
  /re|aw|antw|sv|vs|res|rif|r|odp|vá|ynt|απ|ответ|отв|回复|回覆|答复|答覆|返信|회신|답장/,
);
export const FORWARD_PREFIX = anyOf(
  /fwd?|wg|tr|rv|enc|i|vb|vl|pd|doorst|ilt|továbbítás|πρθ|пересл|转发|轉寄|轉發|転送|전달/,
);

/** The sender says that they wrote into the history, where nothing marks which words are theirs. */
export const ANSWERS_INSIDE = anyOf(
  /\b(?:answer|comment|repl|respon|note|remark|edit|feedback)\w*[^.\n]{0,30}\b(?:in-?line|in line|below|in (?:red|blue|green|bold|caps))\b/,
  /\bsee (?:below|in-?line)\b|^in-?line\W*$|\b(?:in-?line|below)[^.\n]{0,12} (?:answers|comments|replies|responses)\b/,
  /(?:antworten|kommentare|anmerkungen)[^.\n]{0,30}(?:unten|im text|in rot)|siehe unten/,
  /(?:réponses|commentaires)[^.\n]{0,30}(?:ci-dessous|dans le (?:texte|corps)|en rouge)|voir ci-dessous/,
  /(?:respuestas|respostas|coment[aá]rios)[^.\n]{0,30}(?:abajo|abaixo|entre líneas|en rojo|em vermelho)/,
  /(?:risposte|commenti)[^.\n]{0,30}(?:sotto|nel testo|in rosso)|antwoorden[^.\n]{0,30}hieronder|ответы[^.\n]{0,30}(?:ниже|по тексту)/,
  /(?:回复|答复|回答|意见|批注)(?:见|在|如)下|见下[文方面]|[红蓝]色?字|インライン|[赤青]字で|인라인|아래에? ?답변/,
);
