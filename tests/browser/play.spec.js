import { writeFile } from "node:fs/promises";

import { expect, test } from "./fixtures/index.js";

const screenOf = (page) => page.locator(".xterm-rows");
const sees = (page, text) => expect(screenOf(page)).toContainText(text);

async function logIn(page) {
  await sees(page, "Log in");
  await page.keyboard.type("lada\nsecret\n");
  await sees(page, "Logged in as ada");
}

/** Logs in as ada, and begins a practice sprint. */
async function practise(page, server) {
  await server.addPlayer("ada");
  await page.goto("/play");
  if (await page.evaluate(() => matchMedia("(pointer: coarse)").matches)) {
    await page.getByRole("button", { name: "Keyboard" }).tap();
  }
  await logIn(page);
  await page.keyboard.type("tsmoth\n");
  await sees(page, "recommended");
  await page.keyboard.press("Enter");
  await sees(page, "Turn 0");
}

/** Gives the game up, and names the keys that the server logged between its start and that. */
async function loggedKeys(page, server) {
  await page.keyboard.press("Escape");
  await page.keyboard.type("Qyes\n");
  const game = await server.verifiedGame("ada");
  const file = `${server.scratch}/game.gloam`;
  await writeFile(file, await (await page.request.get(`/games/${game.id}/replay.gloam`)).body());
  const list = await server.gloam(["replay", file, "--format", "keys"]);
  const names = list.trimEnd().split("\n").map((row) => row.trim().split(/ +/)[2]);
  const keys = names.filter((name) => !name.startsWith("("));
  return keys.slice(keys.indexOf("Enter") + 1, keys.lastIndexOf("Q") - 1);
}

/** The sizes that the page tells the server, as they come. */
function reportedSizes(page) {
  const sizes = [];
  page.on("websocket", (socket) => {
    const query = new URL(socket.url()).searchParams;
    sizes.push([Number(query.get("columns")), Number(query.get("rows"))]);
    socket.on("framesent", ({ payload }) => {
      if (typeof payload === "string") sizes.push(payload.split("x").map(Number));
    });
  });
  return sizes;
}

async function expectWithinWindow(page, locator) {
  const box = await locator.boundingBox();
  const { width, height } = page.viewportSize();
  expect(Math.min(box.x, box.y)).toBeGreaterThanOrEqual(0);
  expect(box.x + box.width).toBeLessThanOrEqual(width);
  expect(box.y + box.height).toBeLessThanOrEqual(height);
}

test("a newcomer registers, plays, reloads, logs in and resumes", async ({ page, server }) => {
  await page.goto("/play");
  await sees(page, "Register");
  await page.keyboard.type("rada\nsecret\nsecret\n");
  await sees(page, "Logged in as ada");
  await page.keyboard.type("ps");
  await sees(page, "recommended");
  await page.keyboard.type("\n..");
  await sees(page, "Turn 2");

  await page.reload();
  await logIn(page);
  await sees(page, "Resume your sprint");
  await page.keyboard.type("r");
  await sees(page, "Turn 2");
  await page.keyboard.type(".");
  await sees(page, "Turn 3");

  await page.close();
  await expect.poll(() => server.games("ada")).toMatchObject([{ state: "saved", turns: 3 }]);
});

test("the game gets every kind of key, and nothing from the mouse", async ({ page, server }) => {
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

test("the terminal follows the window, and the keyboard can leave it", async ({ page }) => {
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
  await expect(page.getByRole("button", { name: "Pad" })).toBeFocused();
});

test("a lost connection and a refusal are said in words", async ({ page, server, faults }) => {
  await practise(page, server);
  const state = page.getByRole("main").getByRole("status");
  await server.gloam(["admin", "kick", "ada", "cool off"]);
  await expect(state).toContainText("cool off. Your game is saved.");
  await page.keyboard.press("Enter");
  await sees(page, "Register");

  await server.stop("SIGKILL");
  await expect(state).toContainText("The line has dropped");
  faults.allow(/WebSocket connection .* failed/);
  await page.getByRole("button", { name: "Connect again" }).click();
  await expect(state).toContainText("cannot be reached");
  await server.start();
  await page.getByRole("button", { name: "Connect again" }).click();
  await expect(state).toHaveText("Connected");
  await logIn(page);
  await sees(page, "Resume your practice");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true });

  test("the whole screen shows, and the pad plays", async ({ page, server }) => {
    const sizes = reportedSizes(page);
    await practise(page, server);
    expect(sizes.at(-1)[0]).toBe(80);
    await expectWithinWindow(page, screenOf(page));
    await expectWithinWindow(page, page.getByRole("group", { name: "Steps" }));

    const tap = (name) => page.getByRole("button", { name, exact: true }).tap();
    await tap("Wait");
    await sees(page, "Turn 1");
    await tap("Ctrl");
    await page.keyboard.type("p");
    const steps = ["North-west", "North", "North-east", "West", "East", "South-west", "South"];
    for (const name of [...steps, "South-east", "Esc"]) {
      await tap(name);
    }
    for (const name of ["Arrows", "North-west", "hjkl", "North-east"]) {
      await tap(name);
    }
    await expectWithinWindow(page, page.getByRole("button", { name: "Pad", exact: true }));
    expect((await loggedKeys(page, server)).join(" ")).toBe(
      ". Ctrl-P Home Up PgUp Left Right End Down PgDn Esc y 9",
    );
  });
});
