import { defineConfig, mergeConfig } from "vitest/config";
import shared from "../vitest.shared.ts";

// With cold caches, a test waits for the registry.
const overrides = { test: { testTimeout: 600_000, hookTimeout: 600_000, fileParallelism: false } };

export default defineConfig((environment) => mergeConfig(shared(environment), overrides));
