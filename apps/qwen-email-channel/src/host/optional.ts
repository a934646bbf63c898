import type * as z from "zod";

/** For a field of the host's, where a value of another shape counts as absent. */
export const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
