import { expect, test } from "./fixtures/index.js";

test.use({ configuration: "[guests.games.nethack]\nrecorded = false" });

test("NetHack played over SSH is on the wall, and is watched until it stops", async ({ page, server }) => {
  await server.addPlayer("ada");
  const ada = server.ssh("ada", "play", "nethack");
  await ada.sees("Shall I pick");
  await page.goto("/watch");
  const tile = page.locator(".wall-tile");
  await expect(tile).toContainText("NetHack");
  await expect(tile.locator(".screen")).toContainText("Shall I pick");

  await tile.getByRole("link").click();
  await expect(page.locator(".screen")).toContainText("Shall I pick");
  await expect(page.getByRole("button", { name: "Pack" })).toBeHidden();
  await expect(page.getByText("Health")).toBeHidden();
  await ada.sees("Watching: a visitor");
  ada.type("y");
  await expect(page.locator(".screen")).toContainText("Is this ok?");

  await ada.dropLine();
  await expect(page.getByText("ada has left")).toBeVisible();
  const again = server.ssh("ada", "play", "nethack");
  await again.sees("Is this ok?");
  await expect(page.getByText("ada has left")).toBeHidden();
  again.type("q");
  await expect(page.getByText("The game has stopped.")).toBeVisible();
  await expect(page.getByText("The game is over.")).toBeHidden();
});
