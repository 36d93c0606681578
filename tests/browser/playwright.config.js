import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

import { buildFolder } from "./fixtures/server.js";

function onPath(program) {
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  if (!path) {
    throw new Error(`there is no ${program} on PATH; ops/test installs it`);
  }
  return path;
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
  },
  projects: [
    {
      name: "chromium",
      use: { launchOptions: { executablePath: onPath("chromium"), args: ["--disable-gpu", "--disable-quic"] } },
    },
    {
      // Debian's Firefox is driven by WebDriver BiDi, which cannot imitate a phone.
      name: "firefox",
      grepInvert: /@chromium/,
      use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: onPath("firefox-esr") } },
    },
  ],
});
