import { expect, test } from "./fixtures/index.js";
import {
  enter, expectWithinWindow, loggedKeys, placeOfCell, practise, rowsOf, screenOf, sees,
} from "./fixtures/terminal.js";

test.use({ viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true });

const buttonOf = (page, name) => page.locator(".pad").getByRole("button", { name, exact: true });
const tap = (page, name) => buttonOf(page, name).tap();

/** Taps a text on the screen, after scrolling to it as a finger would. */
async function tapText(page, text) {
  await sees(page, text);
  const rows = await rowsOf(page);
  const row = rows.findIndex((each) => each.includes(text));
  await screenOf(page).locator("> div").nth(row).getByText(text).first().scrollIntoViewIfNeeded();
  await page.touchscreen.tap(...(await placeOfCell(page, rows[row].indexOf(text), row, 80)));
}

/** Explores and fights with the pad's buttons alone, and then takes the stairs. */
async function clearFloor(page, isDone) {
  let isExplored = false;
  for (let taps = 0; taps < 2000 && !(await isDone()); ++taps) {
    const offered = await page.locator("#play-deeds button").evaluateAll((all) => all.map((each) => each.dataset.key));
    const caption = await page.locator("#play-caption").textContent();
    isExplored ||= /is explored|goes to the stairs/.test(caption);
    const onMap = offered.includes(">") ? (isExplored ? ">" : "o") : "Tab";
    const key = /You are too/.test(caption) ? "." : offered.includes("o") ? onMap : (["y", "Enter"].find((each) => offered.includes(each)) ?? "Esc");
    const shown = await screenOf(page).textContent();
    await page.locator(`.pad button[data-key="${key}"]`).first().tap();
    await expect.poll(() => screenOf(page).textContent(), { intervals: [10], message: caption }).not.toBe(shown);
  }
  expect(await isDone()).toBe(true);
}

test("text can be read upright, the view follows the player, and the pad plays @chromium", async ({ page, server }) => {
  await practise(page, server);
  await expect(screenOf(page)).toHaveCSS("font-size", "14px");
  await expect(screenOf(page).locator(".xterm-cursor")).toHaveText("@");
  await expect(screenOf(page).locator(".xterm-cursor")).toBeInViewport({ ratio: 1 });
  await expect(page.locator("#play-caption")).toContainText("Health");
  for (const name of ["Steps", "Deeds", "Keys"]) {
    await expectWithinWindow(page, page.getByRole("group", { name }));
  }
  await tap(page, "Wait");
  await tap(page, "Ctrl");
  await page.keyboard.type("p");
  await tap(page, "Esc");
  await tap(page, "learn");
  await expect(buttonOf(page, "explore")).toHaveCount(0);
  for (const name of ["Esc", "North-west", "North", "North-east", "West", "East", "South-west", "South", "South-east"]) {
    await tap(page, name);
  }
  await page.getByRole("button", { name: "Zoom" }).tap();
  await expectWithinWindow(page, screenOf(page));
  expect((await loggedKeys(page, server)).join(" ")).toBe(". Ctrl-P Esc m Esc Home Up PgUp Left Right End Down PgDn");
});

test("the tutorial is won by touch alone, and a tap on a cell travels @chromium", async ({ page, server }) => {
  await enter(page, server);
  await tapText(page, "Play");
  await tapText(page, "Play the tutorial");
  await sees(page, "recommended");
  await tap(page, "begin");
  await sees(page, "Turn 0");
  const rows = await rowsOf(page);
  const row = rows.findIndex((text) => text.includes("@"));
  await page.touchscreen.tap(...(await placeOfCell(page, rows[row].indexOf("@") + 4, row, 80)));
  await sees(page, /Turn [1-9]/);
  await clearFloor(page, async () => (await screenOf(page).textContent()).includes("Press Enter"));
  expect(await server.verifiedGame("ada")).toMatchObject({ mode: "tutorial", outcome: "won" });
});

test("a sprint's first floor is finished by touch alone @chromium", async ({ page, server }) => {
  await practise(page, server);
  await page.locator(".xterm textarea").blur();
  await clearFloor(page, async () => /(Depth|depth) 2/.test(await screenOf(page).textContent()));
});

test.describe("with NetHack", () => {
  test.use({ configuration: "[guests.games.nethack]\n" });

  test("the pad has its keys, and its steps @chromium", async ({ page, server }) => {
    await enter(page, server);
    await tapText(page, "Other games");
    await sees(page, "n) NetHack");
    await tapText(page, "NetHack");
    await tapText(page, "Play NetHack");
    await sees(page, "Shall I pick");
    await expect(page.getByRole("button", { name: "Steps: hjkl" })).toBeVisible();
    await tap(page, "Yes");
    await sees(page, "Is this ok");
    await tap(page, "Yes");
    await sees(page, "--More--");
    for (const name of ["Esc", "Esc", "Search"]) {
      await tap(page, name);
    }
    // A fight nearby can fill the message line, which holds the turn up.
    await sees(page, /T:2|--More--/);
    await tap(page, "Esc");
    await sees(page, "T:2");
    await expect(page.locator("#play-caption")).toContainText("HP:");
    await tap(page, "Drop");
    await expect(buttonOf(page, "Choose a")).toBeVisible();
  });
});

test("the way in and a replay's controls are in view without scrolling @chromium", async ({ page, server }) => {
  await server.addPlayer("ada");
  const game = await server.rankedGame("ada");
  for (const [width, height] of [[1366, 650], [360, 640]]) {
    await page.setViewportSize({ width, height });
    await page.goto("/");
    await expectWithinWindow(page, page.getByRole("link", { name: "Play in the browser" }));
  }
  await page.setViewportSize({ width: 640, height: 360 });
  await page.goto(`/games/${game.id}/replay?event=0`);
  await expect(page.locator(".screen")).toContainText("recommended");
  for (const part of [".screen", "#scrub", ".replay-steps"]) {
    await expectWithinWindow(page, page.locator(part).first());
  }
});
