// Adds to tsup's output what makes it an extension for Qwen Code, and a package for npm.
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../package.json" with { type: "json" };
import { CHANNEL_TYPES } from "../src/host/settings-file.ts";
import { thirdPartyNotices } from "./notices.ts";
import { ADAPTER, EXTENSION } from "./paths.ts";

const inExtension = (file: string) => join(EXTENSION, file);
const writeJson = (file: string, value: object) =>
  writeFileSync(inExtension(file), `${JSON.stringify(value, null, 2)}\n`);

const { name, version, description, license, engines } = manifest;
const channels = CHANNEL_TYPES.map((type) => [type, { entry: `dist/${type}.js`, displayName: "Email" }]);
writeJson("qwen-extension.json", { name, version, description, channels: Object.fromEntries(channels) });
// No scripts and no dependencies, so that npm has nothing to run or fetch.
const bin = { "qwen-mail": "dist/qwen-mail.js" };
writeJson("package.json", { name, version, description, license, type: "module", engines, bin });

copyFileSync(join(ADAPTER, "..", "..", "LICENSE"), inExtension("LICENSE"));
copyFileSync(join(ADAPTER, "CHANGELOG.md"), inExtension("CHANGELOG.md"));

const metafile = inExtension("dist/metafile-esm.json");
const notices = thirdPartyNotices(JSON.parse(readFileSync(metafile, "utf8")), ADAPTER);
writeFileSync(inExtension("THIRD-PARTY-NOTICES.txt"), notices);
rmSync(metafile);
