import { configDefaults, defineConfig } from "vitest/config";

const MINUTE = 60_000;

/** Tests that start Qwen Code, crash the channel, or lean on Dovecot or git. `npm run test:fast` leaves them out. */
const SLOW_TESTS = ["test/host/**", "test/recovery/**", "**/*.slow.test.ts"];

export default defineConfig(({ mode }) => ({
  test: {
    exclude: [...configDefaults.exclude, ...(mode === "fast" ? SLOW_TESTS : [])],
    // The quick tests mostly wait for their loopback servers, so they can share a core.
    ...(mode === "fast" && { maxWorkers: 3 }),
    // These only end a test that hangs. A busy machine must never reach them.
    testTimeout: 5 * MINUTE,
    hookTimeout: 5 * MINUTE,
    expect: { poll: { timeout: 2 * MINUTE } },
  },
}));
