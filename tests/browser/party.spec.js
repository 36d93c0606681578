import { expect, test } from "./fixtures/index.js";
import { sees } from "./fixtures/terminal.js";

test("a browser and a terminal play as a party, and others choose whose eyes to use", async ({ page, context, server }) => {
  await server.addPlayer("ada");
  await page.goto("/play");
  await sees(page, "Register");
  await page.keyboard.type("rbob\nsecret\nsecret\n");
  await sees(page, "Logged in as bob");
  const ada = server.ssh("ada", "play", "descent", "--with", "bob");
  await sees(page, "ada invites you");
  await page.keyboard.type("P");
  await sees(page, "Join ada's descent");
  await page.keyboard.type("1");
  await sees(page, "Who goes down with ada");
  await page.keyboard.type("b");
  await ada.begin();
  await sees(page, "ada sets out");
  await page.reload();
  await sees(page, "1 ada");

  const watcher = await context.newPage();
  await watcher.goto("/watch/bob");
  const pressed = (name) => expect(watcher.getByRole("button", { name })).toHaveAttribute("aria-pressed", "true");
  await expect(watcher.locator(".screen")).toContainText("1 ada");
  await watcher.getByRole("button", { name: "Character" }).click();
  await pressed("Character");
  await pressed("As bob");
  await expect(watcher.locator(".screen")).toContainText("bob, the");
  await watcher.keyboard.press("Escape");
  await pressed("Game");
  await watcher.getByRole("button", { name: "As ada" }).click();
  await expect(watcher.locator(".screen")).toContainText("2 bob");

  await ada.type("Q").sees("Leave this party");
  await ada.type("yes\r").sees("You have given up");
  await page.keyboard.type("Qyes\n");
  const { id } = await server.verifiedGame("bob");
  await watcher.goto(`/games/${id}/replay?event=1000`);
  await expect(watcher.locator(".screen")).toContainText("2 bob");
  await watcher.getByRole("button", { name: "As bob" }).click();
  await expect(watcher.locator(".screen")).toContainText("1 ada");
  await watcher.getByRole("button", { name: "Sheet" }).click();
  await pressed("As bob");
  await expect(watcher.locator(".screen")).toContainText("bob, the");
});
