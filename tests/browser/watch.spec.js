import { expect, refusedSocket, test } from "./fixtures/index.js";

const trimmed = (rows) => rows.map((row) => row.trimEnd());

/** The player's screen is read anew each time, since a notice of their own stands on it for a while. */
async function expectSameScreen(scope, player) {
  await expect(async () => {
    const watched = await scope.locator(".screen .line").allTextContents();
    expect(trimmed(watched)).toEqual(trimmed(player.screen().split("\n")));
  }).toPass();
}

test("a game played over SSH is watched to its end", async ({ page, server }) => {
  await server.addPlayer("ada");
  await page.goto("/watch/ADA");
  await expect(page.getByText("ada is not playing just now")).toBeVisible();

  const ada = await server.play("ada", "moth");
  await ada.waitUntilTurn(3);
  await expectSameScreen(page, ada);
  await expect(page.locator('[data-field="turns"]')).toHaveText("3");
  await expect(page.getByText("ada is not playing just now")).toBeHidden();

  await page.keyboard.press("c");
  await expect(page.locator(".screen")).toContainText("Resistances");
  await page.getByRole("button", { name: "Game", exact: true }).click();
  await expectSameScreen(page, ada);

  await ada.giveUp();
  await page.getByRole("link", { name: "See how it ended" }).click();
  await expect(page).toHaveURL("/games/1");
});

test("watching goes on after the server restarts", async ({ page, server, faults }) => {
  faults.allow(refusedSocket);
  await server.addPlayer("ada");
  // On a few seeds a long first turn scrolls the map, which a watcher who comes later has not seen.
  await server.play("ada", "moth");
  await page.goto("/watch/ada");
  await expect(page.locator(".screen")).toContainText("Turn 0");
  await server.stop();
  await expect(page.getByText("Trying again")).toBeVisible();

  await server.start();
  const ada = server.ssh("ada", "play", "sprint", "--seed", "moth");
  await ada.sees("Turn 0");
  await ada.waitUntilTurn(1);
  await expectSameScreen(page, ada);
  await expect(page.getByText("Trying again")).toBeHidden();
});

test("the front page's wall moves, over one socket that rests @chromium", async ({ page, server }) => {
  const sockets = [];
  page.on("websocket", (socket) => sockets.push(socket));
  await Promise.all(["ada", "bob"].map((name) => server.addPlayer(name)));
  await page.goto("/");
  await expect(page.getByText("No lantern is lit")).toBeVisible();

  const ada = await server.play("ada", "moth");
  const bob = await server.play("bob", "moth");
  const tileOf = (name) => page.locator(`.wall-tile > a[href="/watch/${name}"]`);
  await ada.waitUntilTurn(2);
  await expectSameScreen(tileOf("ada"), ada);
  await expectSameScreen(tileOf("bob"), bob);
  await expect(page.getByText("No lantern is lit")).toBeHidden();
  await bob.dropLine();
  await expect(tileOf("bob")).toHaveCount(0);
  expect(sockets).toHaveLength(1);

  // A headless browser's tabs are never hidden.
  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  await expect.poll(() => sockets[0].isClosed()).toBe(true);
  await ada.waitUntilTurn(3);
  await setHidden(false);
  await expectSameScreen(tileOf("ada"), ada);

  await tileOf("ada").click();
  await expect(page).toHaveURL("/watch/ada");
});
