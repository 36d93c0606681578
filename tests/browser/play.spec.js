import { expect, test } from "./fixtures/index.js";
import {
  enter, expectWithinWindow, loggedKeys, placeOfCell, practise, rowsOf, screenOf, sees, stateOf,
} from "./fixtures/terminal.js";

/** The sizes that the page tells the server, as they come. */
function reportedSizes(page) {
  const sizes = [];
  page.on("websocket", (socket) => {
    const query = new URL(socket.url()).searchParams;
    sizes.push([Number(query.get("columns")), Number(query.get("rows"))]);
    socket.on("framesent", ({ payload }) => {
      if (/^\d+x\d+$/.test(payload)) sizes.push(payload.split("x").map(Number));
    });
  });
  return sizes;
}

test("a newcomer registers in the terminal and plays, and closing the tab saves", async ({ page, server }) => {
  await page.goto("/play");
  await sees(page, "Register");
  await page.keyboard.type("rada\nsecret\nsecret\n");
  await sees(page, "Logged in as ada");
  await page.keyboard.type("ps");
  await sees(page, "recommended");
  await page.keyboard.type("\n..");
  await sees(page, "Turn 2");
  await page.reload();
  await sees(page, "Turn 2");
  await page.keyboard.type(".");
  await sees(page, "Turn 3");
  await page.close();
  await expect.poll(() => server.games("ada")).toMatchObject([{ state: "saved", turns: 3 }]);
});

test("the game gets every kind of key, and nothing from selecting text @chromium", async ({ page, server }) => {
  await practise(page, server);
  await page.keyboard.press("Control+p");
  // The terminal's styles, a selection's too, must work under the policy.
  await screenOf(page).dblclick({ force: true, position: { x: 30, y: 8 } });
  await page.mouse.wheel(0, 500);
  await expect(page.locator(".xterm-selection div").first()).toBeAttached();
  await expect(screenOf(page)).toHaveCSS("font-family", /DejaVu Sans Mono/);

  for (const key of ["Escape", "Shift+PageUp", "Home", "Shift+Numpad8", "Numpad5", "F3", "Escape"]) {
    await page.keyboard.press(key);
  }
  // Playwright's own keyboard has no Num Lock.
  const numLocked = { key: "8", text: "8", code: "Numpad8", windowsVirtualKeyCode: 104 };
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", ...numLocked });
  await devtools.send("Input.dispatchKeyEvent", { type: "keyUp", ...numLocked });
  await page.keyboard.insertText("é");
  await page.keyboard.press("Alt+t");
  await sees(page, /chat/i);
  await page.keyboard.press("Escape");
  await sees(page, "Turn ");
  expect((await loggedKeys(page, server)).join(" ")).toBe(
    "Ctrl-P Esc Shift-PgUp Home Shift-Up Centre F3 Esc 8 U+00E9",
  );
});

test("the terminal follows the window, and the keyboard can leave it @chromium", async ({ page }) => {
  const sizes = reportedSizes(page);
  await page.goto("/play");
  await sees(page, "Register");
  const [columns, rows] = sizes.at(-1);
  await page.setViewportSize({ width: 1600, height: 1000 });
  await expect.poll(() => sizes.at(-1)[0]).toBeGreaterThan(columns);
  await expect.poll(() => sizes.at(-1)[1]).toBeGreaterThan(rows);
  await expect(screenOf(page).locator("> div").last()).not.toHaveText("");
  await page.setViewportSize({ width: 500, height: 300 });
  await expect.poll(() => sizes.at(-1)[1]).toBeLessThan(rows);
  expect(sizes.filter(([across, down]) => across < 80 || down < 24)).toEqual([]);
  await expectWithinWindow(page, screenOf(page));

  await page.keyboard.press("Shift+Tab");
  await expect(page.getByRole("button", { name: "Screen reader" })).toBeFocused();
});

test("a click chooses a line of the lobby", async ({ page }) => {
  await page.goto("/play");
  await sees(page, "Scores");
  const row = (await rowsOf(page)).findIndex((text) => text.includes("Look up a player"));
  await page.mouse.click(...(await placeOfCell(page, 0.1, row, 8)));
  await sees(page, "Name:");
});

test("a dismissal is said in words, and is not dialled again", async ({ page, server }) => {
  await practise(page, server);
  await server.gloam(["admin", "kick", "ada", "cool off"]);
  await expect(stateOf(page)).toContainText("cool off. Your game is saved.");
  await expect(page.getByRole("button", { name: "Connect again" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(stateOf(page)).toHaveText("Connected");
  await sees(page, "Turn 0");
});

test("a watcher logs in and chats with the player", async ({ page, server }) => {
  await server.addPlayer("bob");
  const bob = await server.play("bob", "moth");
  await page.goto("/watch/bob");
  await enter(page, server, await page.getByRole("link", { name: "Watch and chat" }).getAttribute("href"));
  await bob.waitUntilTurn(1);
  await sees(page, "Turn 1");
  await page.locator(".xterm textarea").focus();
  await page.keyboard.type("tmind the rat\n");
  await bob.sees("mind the rat");
  await expectWithinWindow(page, screenOf(page));
});

test("a screen reader gets the lobby and the game as lines in a live region", async ({ page, server }) => {
  await enter(page, server);
  await page.getByRole("button", { name: "Screen reader" }).click();
  const log = page.getByRole("log");
  await expect(log).toContainText("Chosen:");
  await page.keyboard.type("tsmoth\n");
  await expect(log).toContainText("Who goes down?");
  await page.keyboard.press("Enter");
  await expect(log.locator("p", { hasText: /^Open ways: / })).toHaveCount(1);
  await page.reload();
  await expect(log).toContainText(/Health \d+ of \d+/);
});
