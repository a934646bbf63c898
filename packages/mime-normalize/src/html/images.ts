import { Unreadable } from "../unreadable.ts";
import type { Attributes } from "./style.ts";

/** Where the HTML shows an image that the mail carries. */
export interface ShownImage {
  /** A "cid:" or "data:" address. */
  readonly address: string;
  readonly alt: string;
  /** In pixels, where the HTML gives them. */
  readonly width: number | undefined;
  readonly height: number | undefined;
  readonly linked: boolean;
  /** Inside what the client marks as the signature. */
  readonly inSignature: boolean;
  readonly inTable: boolean;
  /** The nearest lines with text, from the top down. */
  readonly linesAbove: readonly string[];
  readonly lineBelow: string;
}

export type Placement = Pick<ShownImage, "linked" | "inSignature" | "inTable">;

const MAX_IMAGES = 1000;
const KEPT_LINES = 10;
const KEPT_LINE_LENGTH = 200;
const PIXELS_PER_UNIT: Readonly<Record<string, number>> = { px: 1, pt: 4 / 3, in: 96, cm: 37.8 };

/** Follows the visible lines of a page, to tell what stands around each image. */
export class Surroundings {
  readonly images: (ShownImage & { lineBelow: string })[] = [];
  readonly #lines: string[] = [];
  #line = "";
  /** The images from this one on have no line below them yet. */
  #firstWaiting = 0;

  get lastLine(): string {
    return this.#lines.at(-1) ?? "";
  }

  text(text: string): void {
    this.#line = (this.#line + text.slice(-KEPT_LINE_LENGTH)).slice(-KEPT_LINE_LENGTH);
  }

  endLine(): void {
    const line = this.#line.trim();
    this.#line = "";
    if (!line) return;
    this.#lines.push(line);
    if (this.#lines.length > KEPT_LINES) this.#lines.shift();
    for (const image of this.images.slice(this.#firstWaiting)) image.lineBelow = line;
    this.#firstWaiting = this.images.length;
  }

  image(attributes: Attributes, placement: Placement): void {
    const address = attributes.src?.trim() ?? "";
    if (!/^(?:cid|data):/i.test(address)) return;
    if (this.images.length >= MAX_IMAGES) throw new Unreadable(`its HTML shows more than ${MAX_IMAGES} images`);
    this.images.push({
      address,
      alt: attributes.alt?.slice(0, KEPT_LINE_LENGTH) ?? "",
      width: lengthOf("width", attributes),
      height: lengthOf("height", attributes),
      ...placement,
      linesAbove: [...this.#lines, this.#line.trim()].filter(Boolean),
      lineBelow: "",
    });
  }
}

function lengthOf(side: "width" | "height", attributes: Attributes): number | undefined {
  const styled = new RegExp(`(?:^|[; ])${side}: ?([\\d.]{1,10})(px|pt|in|cm)`).exec(attributes.style ?? "");
  if (styled) return Number(styled[1]) * (PIXELS_PER_UNIT[styled[2] ?? ""] ?? 1);
  return Number(attributes[side]?.replace(/px$/, "")) || undefined;
}
