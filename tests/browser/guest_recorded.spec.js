import { expect, test } from "./fixtures/index.js";

test.use({ configuration: "[guests.games.nethack]" });

test("recorded NetHack is watched, verified, and replayed key by key", async ({ page, server }) => {
  await server.addPlayer("ada");
  const ada = server.ssh("ada", "play", "nethack");
  await ada.sees("Shall I pick");
  await page.goto("/watch");
  await expect(page.locator(".wall-tile")).toContainText("NetHack");
  await page.locator(".wall-tile").getByRole("link").click();
  await expect(page.locator(".screen")).toContainText("Shall I pick");
  await expect(page.getByRole("button", { name: "Pack" })).toBeHidden();

  await ada.type("a").sees("--More--");
  await expect.poll(() => ada.type("\x1b#version\r").screen()).toContain("NetHack Version");
  await expect
    .poll(() => ada.type("\x1b") && page.locator("[data-field=health]").textContent())
    .toMatch(/\d+\/\d+/);
  await ada.type("\x1b\x1b#quit\r").sees("Really quit");
  await ada.type("y").sees("possessions identified");
  const results = async () => (await page.request.get("/api/v1/players/ada/guests")).json();
  await expect.poll(() => ada.type("q\r") && results()).toMatchObject([{ verified: true, game_id: 1 }]);

  await page.goto("/guests/nethack");
  await expect(page.getByRole("row", { name: "quit" })).toContainText("verified");
  await page.getByRole("link", { name: "quit" }).click();
  await page.getByRole("link", { name: "Watch the replay" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("in NetHack");

  await page.goto("/games/1/replay?event=0");
  const screen = page.locator("#screen");
  await expect(screen).toContainText("Shall I pick");
  await expect(page.getByRole("button", { name: "Pack" })).toBeHidden();
  await page.keyboard.press("ArrowRight");
  await expect(screen).toContainText("--More--");
  await expect(page.locator("#keys")).toHaveText("a");
  await page.keyboard.press("ArrowLeft");
  await expect(screen).toContainText("Shall I pick");
});
