export { createFolder, type FileContent, syncFolder, type WriteOptions, writeFileAtomically } from "./disk.ts";
export { StateFileError, type StateFileErrorCode } from "./errors.ts";
export { GroupCommit } from "./group-commit.ts";
export { lockProcess } from "./process-lock.ts";
export { readStateFile } from "./read.ts";
export { openStateFile, type StateFile, type StateFileOptions } from "./state-file.ts";
