import { expect, test } from "./fixtures/index.js";

async function openFinishedGame(page, server) {
  await server.addPlayer("ada");
  const game = await server.finishedGame("ada", "died");
  await page.goto(`/games/${game.id}`);
  return game;
}

async function expectReplayAtTurn(page, turn) {
  await expect(page).toHaveURL(new RegExp(`/replay\\?turn=${turn}$`));
  await expect(page.locator(".screen")).toContainText(new RegExp(`Turn ${turn}(?!\\d)`));
}

const turnOf = async (strip) => Number(/turn=(\d+)/.exec(await strip.getAttribute("href"))[1]);

test("the chart jumps into the replay by pointer and by keyboard", async ({ page, server }) => {
  const game = await openFinishedGame(page, server);
  const strips = page.locator(".course-strips a");

  const middle = strips.nth(Math.floor((await strips.count()) / 2));
  const middleTurn = await turnOf(middle);
  expect(middleTurn).toBeGreaterThan(0);
  expect(middleTurn).toBeLessThan(game.turns);
  await middle.hover();
  await expect(page.locator(".course-reading")).toContainText(
    `Turn ${middleTurn.toLocaleString("en-GB")}: health`,
  );
  await middle.click();
  await expectReplayAtTurn(page, middleTurn);

  await page.goto(`/games/${game.id}`);
  const thirdTurn = await turnOf(strips.nth(2));
  await page.getByRole("link", { name: "Check or download" }).focus();
  for (const key of ["Tab", "Home", "ArrowRight", "ArrowRight", "Tab"]) {
    await page.keyboard.press(key);
  }
  await expect(page.locator(".game-timeline a").first()).toBeFocused();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await expectReplayAtTurn(page, thirdTurn);
});

test.describe("on a phone without JavaScript", () => {
  test.use({ javaScriptEnabled: false, viewport: { width: 360, height: 740 } });

  test("the page fits, its map keeps to the grid and its chart works @chromium", async ({ page, server }) => {
    const game = await openFinishedGame(page, server);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);

    const misfits = await page.locator(".screen").evaluate((screen) => {
      const { right } = screen.getBoundingClientRect();
      return [...screen.children].map((line) =>
        Math.abs(line.lastChild.getBoundingClientRect().right - right),
      );
    });
    expect(misfits.length).toBeGreaterThan(3);
    expect(Math.max(...misfits)).toBeLessThan(1.5);

    const stops = page.locator('.course a[tabindex="0"]');
    expect(await stops.count()).toBeLessThanOrEqual(8);
    await stops.last().press("Enter");
    await expect(page).toHaveURL(`/games/${game.id}/replay?turn=${game.turns}`);
  });
});
