import { imageDimensionsFromData } from "image-dimensions";
import { fold } from "./characters.ts";
import { namesIn } from "./history/people.ts";
import type { ShownImage } from "./html/images.ts";
import type { FilePart } from "./mime/decode.ts";
import { FAREWELL, THANKS } from "./wording/courtesy.ts";
import { AFTERTHOUGHT } from "./wording/footers.ts";
import { BRANDING, SCREENSHOT } from "./wording/pictures.ts";

interface Size {
  readonly width: number;
  readonly height: number;
}

/** A signature's delimiter, or a closing with at most a name after it. */
const SIGN_OFF = new RegExp(
  String.raw`^(?:--|—|(?:${THANKS.source}|${FAREWELL.source})(?:[,.!。 ]{0,3}|[,!] ?\S+(?: \S+)?))$`,
  "iu",
);

const SPACER: Size = { width: 2, height: 2 };
/** The more that speaks for a logo, the larger it may be. */
const SMALL_LOGOS: readonly Size[] = [
  { width: 220, height: 80 },
  { width: 100, height: 100 },
];
const LOGOS: readonly Size[] = [
  { width: 320, height: 110 },
  { width: 160, height: 160 },
];
const BANNERS: readonly Size[] = [
  { width: 720, height: 200 },
  { width: 320, height: 320 },
];
/** Logos are stored at up to this many times their shown size, for sharp screens. */
const MAX_SCALE = 4;
const MAX_CARD_LINE_LENGTH = 100;
const IMAGE_HEADER_BYTES = 128 * 1024;

/** Whether an image only decorates a signature: it must stand in one, and have a logo's size. In doubt it does not. */
export function isLogo(image: ShownImage, { filename = "", content }: FilePart, from: string): boolean {
  const stored = storedSize(content);
  if (stored && fits(stored, SPACER)) return true;
  const shown = shownSize(image, stored);
  if (!shown || SCREENSHOT.test(image.alt)) return false;

  const branded = image.linked || BRANDING.test(image.alt) || BRANDING.test(filename);
  if (!branded && (SCREENSHOT.test(filename) || (stored && stored.width > shown.width * MAX_SCALE))) return false;
  const besideName = image.inTable && startsWithName(fold(image.lineBelow), from);
  if (!image.inSignature && !besideName && !followsSignOff(image.linesAbove.map(fold), from)) return false;

  const fitsOne = (sizes: readonly Size[]) => sizes.some((size) => fits(shown, size));
  if (branded) return fitsOne(BANNERS);
  return fitsOne(image.inSignature ? LOGOS : SMALL_LOGOS);
}

function fits(size: Size, frame: Size): boolean {
  return size.width <= frame.width && size.height <= frame.height;
}

function storedSize(content: Buffer): Size | undefined {
  return imageDimensionsFromData(content.subarray(0, IMAGE_HEADER_BYTES));
}

function shownSize({ width, height }: ShownImage, stored: Size | undefined): Size | undefined {
  if (width && height) return { width, height };
  if (!stored) return undefined;
  if (width) return { width, height: (stored.height * width) / stored.width };
  return height ? { width: (stored.width * height) / stored.height, height } : stored;
}

/** Whether the last lines are a closing or the sender's name, and below it only the short lines of a name card. */
function followsSignOff(lines: readonly string[], from: string): boolean {
  for (const line of lines.toReversed()) {
    if (line.length > MAX_CARD_LINE_LENGTH || /[:：?]$/.test(line) || AFTERTHOUGHT.test(line)) return false;
    if (SIGN_OFF.test(line) || startsWithName(line, from)) return true;
  }
  return false;
}

/** "Alice", or "Alice Reed | Sales". */
function startsWithName(line: string, from: string): boolean {
  const [name = ""] = line.toLowerCase().split(/ ?[|,·•(]| [-–—] /);
  return namesIn(from).some((sender) => name === sender || name === sender.split(/[ .@]/)[0]);
}
