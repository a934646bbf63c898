import { join } from "node:path";

export const ADAPTER = join(import.meta.dirname, "..");

/** Where `pnpm run build` leaves the installable extension. */
export const EXTENSION = join(ADAPTER, "extension");
