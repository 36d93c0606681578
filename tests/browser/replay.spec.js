import { expect, refusedSocket, test } from "./fixtures/index.js";

/** The player's parts, on a page. */
function partsOf(page) {
  const player = page.getByRole("region", { name: "Replay player" });
  return {
    player,
    scrub: page.getByRole("slider", { name: "Position" }),
    screen: page.locator("#screen"),
    button: (name) => page.getByRole("button", { name, exact: true }),
    showsStep: (step) => expect(player).toHaveAttribute("data-step", String(step)),
  };
}

test.beforeEach(({ server }) => server.addPlayer("ada"));

test("a replay is scrubbed by mouse and by keyboard", async ({ page, context, server }) => {
  const game = await server.finishedGame("ada", "died");
  const { scrub, screen, button, showsStep } = partsOf(page);
  await page.goto("/games/1/replay?turn=0");
  await expect(screen).toContainText("recommended");
  await expect(scrub).toHaveAttribute("max", String(game.keys));

  await test.step("the screen follows a drag before it ends", async () => {
    const { x, y, width, height } = await scrub.boundingBox();
    await page.mouse.move(x + 5, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 20 });
    const middle = Number(await scrub.inputValue());
    expect(middle / game.keys).toBeCloseTo(0.5, 1);
    await showsStep(middle);
    await page.mouse.move(x + width + 20, y + height / 2, { steps: 5 });
    await page.mouse.up();
    await expect(screen).toContainText("This game has ended");
    await expect(page.locator("#fact-turn")).toHaveText(game.turns.toLocaleString("en-GB"));
  });

  await test.step("keys move it", async () => {
    await page.keyboard.press("Home");
    await page.keyboard.press("ArrowRight");
    await showsStep(1);
    await expect(page.locator("#keys kbd")).toHaveCount(1);
    for (const key of ["PageDown", "PageDown", ",", "ArrowUp", "ArrowUp"]) {
      await page.keyboard.press(key);
    }
    await showsStep(102);
    await page.keyboard.press("i");
    await expect(screen).toContainText("Pack");
    await page.keyboard.press("Escape");
    await expect(button("Pack")).toHaveAttribute("aria-pressed", "false");
    await page.keyboard.type("g7\n");
    await expect.poll(async () => Number(await scrub.inputValue())).toBeLessThan(102);
  });

  await test.step("milestones jump, and a link leads back", async () => {
    const milestones = page.locator("#milestones a");
    await expect(page.locator("#marks span")).toHaveCount(await milestones.count());
    await milestones.first().click();
    await page.keyboard.press("n");
    await expect(milestones.first()).not.toHaveAttribute("aria-current");
    const current = page.locator("#milestones [aria-current]");
    const link = await current.evaluate((anchor) => anchor.href);
    await expect(page).toHaveURL(link);
    // Firefox has no permission with which a test could read the clipboard.
    const readsClipboard = test.info().project.name === "chromium";
    await context.grantPermissions(readsClipboard ? ["clipboard-read", "clipboard-write"] : []);
    await button("Copy link").click();
    await expect(page.locator("#remark")).toContainText("Copied");
    if (readsClipboard) {
      expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
    }

    const step = await scrub.inputValue();
    await page.reload();
    await showsStep(step);
    await expect(current).toHaveJSProperty("href", link);
  });

  await page.getByLabel("Speed").selectOption("64×");
  await button("Play").click();
  await showsStep(game.keys);
  await expect(button("Play")).toBeVisible();
});

test("a replay keeps its place over a rest and a restart", async ({ page, server, faults }) => {
  faults.allow(refusedSocket);
  await server.rankedGame("ada", 5);
  const { player, screen, button, showsStep } = partsOf(page);
  const lines = [];
  await page.routeWebSocket(/replay/, (line) => {
    line.connectToServer();
    lines.push(line);
  });
  await page.goto("/games/1/replay?turn=2");
  await expect(screen).toContainText("Turn 2");

  // The server closes the socket in this way after a minute.
  await lines[0].close({ code: 1000, reason: "resting" });
  await expect(player).toHaveAttribute("data-line", "resting");
  await button("One key on").click();
  await expect(screen).toContainText("Turn 3");
  expect(lines).toHaveLength(2);

  await server.stop();
  await expect(player).toContainText("Reconnecting");
  await page.keyboard.press(".");
  await server.start();
  await showsStep(5);
  await expect(screen).toContainText("Turn 4");
  await expect(page.locator("#notice")).toBeHidden();
});

test.describe("with room for one replay", () => {
  test.use({ settings: { "limits.web_viewers": 1 }, viewport: { width: 360, height: 700 } });

  test("a second says so, and tries again", async ({ page, context, server, faults }) => {
    faults.allow(/429/);
    faults.allow(refusedSocket);
    await server.rankedGame("ada", 2);
    const first = await context.newPage();
    await first.goto("/games/1/replay?turn=1");
    await expect(partsOf(first).screen).toContainText("Turn 1");

    const { player, screen, button } = partsOf(page);
    await page.goto("/games/1/replay?turn=2");
    await expect(player).toContainText("Too many replays are open");
    await first.close();
    await expect.poll(async () => (await page.request.get("/games/1/replay/vacancy")).status()).toBe(200);
    await button("Try again").click();
    await expect(screen).toContainText("Turn 2");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });
});

test("a narrow page hides none of a sprint's milestones", async ({ page, server }) => {
  await server.finishedGame("ada", "won");
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("/games/1/replay?turn=0");
  await expect(partsOf(page).screen).toContainText("recommended");
  const list = page.locator(".replay-milestones ol");
  await expect(list).toContainText("took the ember");
  expect(await list.evaluate((ol) => ol.scrollHeight - ol.clientHeight)).toBe(0);
});
