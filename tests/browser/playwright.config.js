import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

import { buildFolder } from "./fixtures/server.js";

const chromium = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
if (!chromium) {
  throw new Error("there is no chromium on PATH; ops/test installs it");
}

export default defineConfig({
  outputDir: join(buildFolder, "browser-results"),
  reporter: "list",
  workers: 1,
  forbidOnly: true,
  // Only a failure waits this long.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
  },
});
