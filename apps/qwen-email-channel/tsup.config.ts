import { defineConfig } from "tsup";

export default defineConfig({
  // The command ships inside the extension. Built together, they share one copy of each library.
  entry: { mail: "src/entry/mail.ts", email: "src/entry/email.ts", "qwen-mail": "../qwen-mail/src/main.ts" },
  outDir: "extension/dist",
  format: "esm",
  platform: "node",
  target: "node22",
  clean: true,
  // The notices are made from it.
  metafile: true,
  // The host installs no dependencies. Chunks keep DKIM, OAuth and Markdown unloaded until they are needed.
  noExternal: [/.*/],
  splitting: true,
  // V8 keeps the source in memory. Names stay, for the sake of stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  esbuildPlugins: [
    {
      // channel-base's index also exports the host's side of the bridge, which would bring its SDK and all of zod.
      // The guests' agent needs an SDK too, but loads its own on demand.
      name: "drop-unused-bridge",
      setup(build) {
        build.onResolve({ filter: /^@agentclientprotocol\/sdk$/ }, ({ importer }) =>
          importer.includes("channel-base") ? { external: true, sideEffects: false } : undefined,
        );
      },
    },
  ],
  plugins: [
    {
      // One wide character, as in a regular expression, would make V8 keep a whole chunk at two bytes per character.
      name: "escape-wide-characters",
      renderChunk: (code) => ({
        code: code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
      }),
    },
  ],
  removeNodeProtocol: false,
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
});
