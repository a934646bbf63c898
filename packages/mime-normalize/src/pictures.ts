import { unescape as percentDecode } from "node:querystring";
import libmime from "libmime";
import type { ShownImage } from "./html/images.ts";
import { isLogo } from "./logos.ts";
import type { FilePart } from "./mime/decode.ts";
import { POINTS_TO_PICTURE } from "./wording/pictures.ts";

export interface PictureContext {
  /** The sender's new text. */
  readonly text: string;
  /** The decoded From header. */
  readonly from: string;
}

const DATA_ADDRESS = /^data:(image\/[\w.+-]{1,64})((?:;[^;,]{0,100}){0,4}),/i;

/** A mail's files, with the images that were pasted into its HTML and without its signature's logos. */
export function withPictures(
  files: readonly FilePart[],
  images: readonly ShownImage[],
  { text, from }: PictureContext,
): readonly FilePart[] {
  if (images.length === 0) return files;
  const uses = Map.groupBy(images, ({ address }) => keyOf(address));
  const pasted = [...uses.keys()].filter((address) => DATA_ADDRESS.test(address));
  const all = [...files, ...pasted.map((address, at) => pastedFile(address, at + 1))];
  const usesOf = ({ address }: FilePart) => (address ? uses.get(keyOf(address)) : undefined);
  const kept = all.filter((file) => !usesOf(file)?.every((image) => isLogo(image, file, from)));
  // The sender speaks of a picture and there is no other, so this may be it.
  const isMissed = !kept.some(({ contentType }) => contentType.startsWith("image/")) && POINTS_TO_PICTURE.test(text);
  return isMissed ? all : kept;
}

/** RFC 2392: a "cid:" address is the Content-ID, percent-encoded. */
function keyOf(address: string): string {
  return DATA_ADDRESS.test(address) ? address : percentDecode(address).toLowerCase();
}

/** RFC 2397. */
function pastedFile(address: string, number: number): FilePart {
  const [start = "", type = "", parameters = ""] = DATA_ADDRESS.exec(address) ?? [];
  const content = Buffer.from(
    percentDecode(address.slice(start.length)),
    /;base64$/i.test(parameters) ? "base64" : "utf8",
  );
  const contentType = type.toLowerCase();
  return {
    filename: `pasted-${number}.${libmime.detectExtension(contentType)}`,
    contentType,
    content,
    address,
    embedded: true,
  };
}
