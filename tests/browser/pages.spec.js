import { expect, test } from "./fixtures/index.js";

const longName = "W".repeat(20);

/** Presses Tab until the control has the focus. */
async function tabTo(page, control) {
  for (let presses = 0; presses < 60; ++presses) {
    await page.keyboard.press("Tab");
    if (await control.and(page.locator(":focus")).count()) {
      return;
    }
  }
  throw new Error(`the keyboard does not reach ${control}`);
}

async function follow(page, name) {
  await tabTo(page, page.getByRole("link", { name, exact: true }).first());
  await page.keyboard.press("Enter");
}

test.describe("on a phone, without scripts", () => {
  test.use({ javaScriptEnabled: false, viewport: { width: 360, height: 740 } });

  test("the keyboard reaches every list, and none scrolls sideways @chromium", async ({ page, server }) => {
    await server.addPlayer(longName);
    await server.finishedGame(longName, "died");
    await server.rankedGame(longName);
    const arrivesAt = async (heading) => {
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(heading);
      await page.waitForLoadState();
      expect(await page.locator("html").evaluate((html) => html.scrollWidth)).toBeLessThanOrEqual(360);
    };

    await page.goto("/");
    await arrivesAt("Carry the light down.");
    await expect(page.getByRole("button", { name: "Copy" })).toHaveCount(0);
    await follow(page, "Skip to the content");
    await page.keyboard.press("Tab");
    await expect(page.getByRole("link", { name: "Play in the browser" })).toBeFocused();

    await page.goto("/stats");
    await arrivesAt("What kills people, and where");
    await follow(page, "Scores");
    await arrivesAt("High scores");
    await tabTo(page, page.getByLabel("Period"));
    await page.keyboard.press("ArrowDown");
    await tabTo(page, page.getByRole("button", { name: "Show" }));
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(/period=day/);

    await follow(page, longName);
    await arrivesAt(longName);
    await expect(page.getByRole("group", { name: "0 wins in 1 game" })).toBeVisible();
    await follow(page, "Search these games");
    await arrivesAt("Games");
    await expect(page.locator("tbody tr")).toHaveCount(2);
    await tabTo(page, page.getByLabel("Outcome"));
    await page.keyboard.type("Died");
    await tabTo(page, page.getByRole("button", { name: "Search" }));
    await page.keyboard.press("Enter");
    await expect(page.locator("tbody tr")).toHaveText([/died/]);
  });
});

test("a button copies the command, and no page breaks the policy", async ({ page, server }) => {
  await server.addPlayer("ada");
  await server.rankedGame("ada");
  // Firefox has no permission with which a test could read the clipboard.
  const readsClipboard = test.info().project.name === "chromium";
  await page.context().grantPermissions(readsClipboard ? ["clipboard-read", "clipboard-write"] : []);
  for (const path of ["/scores", "/stats", "/games", "/players/ada", "/"]) {
    expect((await page.goto(path)).status()).toBe(200);
  }
  await page.getByRole("button", { name: "Copy" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  if (readsClipboard) {
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`ssh -p ${server.sshPort} play@127.0.0.1`);
  }
});
