// The words that tell a picture which the sender means from one which their signature brings along.
import { anyOf } from "../characters.ts";

/** In the sender's text. */
export const POINTS_TO_PICTURE = anyOf(
  /screen ?(?:shot|cap|grab)|\b(?:this|these|attached|following|pasted) (?:image|picture|photo|logo|icon)s?\b/,
  /\b(?:image|picture|photo|logo|icon|see|shown|pasted)s? (?:below|attached)\b/,
  /bildschirmfoto|capture d.écran|captura de|schermata|скриншот|截[图圖屏]|[如下][图圖]|スクリーンショット|スクショ|스크린샷/,
);

/** In an image's name or description. Gmail and Outlook on the web call every pasted image "image.png". */
export const SCREENSHOT = anyOf(
  /screen|capture|snip|clipboard|cleanshot|^image(?: ?\(\d+\))?\.\w+$/,
  /bildschirm|captura|scherm|снимок|截[图圖屏]|スクリーン|스크린/,
);

/** In an image's name or description. */
export const BRANDING =
  /logo|signature|banner|icon|badge|avatar|linkedin|twitter|facebook|instagram|youtube|^outlook-/i;
