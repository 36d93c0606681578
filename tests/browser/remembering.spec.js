import { expect, refusedSocket, test } from "./fixtures/index.js";
import { enter, loggedKeys, practise, sees, stateOf, submitForm } from "./fixtures/terminal.js";

const tokenOf = (page) => page.evaluate(() => localStorage.getItem("gloam.token"));

test("a reload, Back, a restart and a crash end in the same game", async ({ page, server, faults }) => {
  faults.allow(refusedSocket);
  await practise(page, server);
  const restart = async (signal) => {
    await server.stop(signal);
    await expect(stateOf(page)).toContainText("Trying again");
    await server.start();
  };
  const back = async () => {
    await page.getByRole("link", { name: "Scores" }).click();
    await page.getByRole("heading", { name: "High scores" }).waitFor();
    await page.evaluate(() => history.back());
  };
  let turn = 0;
  for (const interrupt of [() => page.reload(), back, () => restart("SIGTERM"), () => restart("SIGKILL")]) {
    await page.keyboard.type(".");
    await sees(page, `Turn ${++turn}`);
    await interrupt();
    await expect(stateOf(page)).toHaveText("Connected");
    await sees(page, `Turn ${turn}`);
  }
  expect(await loggedKeys(page, server)).toEqual([".", ".", ".", "."]);
});

test.describe("behind a network that stalls", () => {
  test.use({ baseURL: ({ relay }, use) => use(relay.url) });

  test("the page says so, and no key is played late", async ({ page, server, relay, faults }) => {
    faults.allow(refusedSocket);
    await practise(page, server);
    relay.stall();
    await page.keyboard.type("....");
    await expect(stateOf(page)).toContainText("The line is down");
    await page.keyboard.type("....");
    relay.flow();
    await expect(stateOf(page)).toHaveText("Connected");
    await page.keyboard.type("l");
    expect(await loggedKeys(page, server)).toEqual(["l"]);
  });

  test("the wall, a watched game and a replay say so, and come back", async ({ context, server, relay, faults }) => {
    faults.allow(refusedSocket);
    await server.addPlayer("ada");
    const game = await server.rankedGame("ada");
    const ada = await server.play("ada", "moth");
    const pages = [];
    for (const path of ["/watch", "/watch/ada", `/games/${game.id}/replay`]) {
      pages.push(await context.newPage());
      await pages.at(-1).goto(path);
      await expect(pages.at(-1).locator(".screen").first()).toContainText(/\w/);
    }
    relay.stall();
    const notices = pages.map((page) => page.getByText(/line is down|line dropped/));
    for (const notice of notices) {
      await expect(notice).toBeVisible();
    }
    await expect(pages[1].locator(".badge.live")).toBeHidden();
    await ada.waitUntilTurn(1);
    relay.flow();
    for (const notice of notices) {
      await expect(notice).toBeHidden();
    }
    await expect(pages[1].locator(".screen")).toContainText("Turn 1");
  });
});

test("the page says so when the server stalls, and no key is played late", async ({ page, server, faults }) => {
  faults.allow(refusedSocket);
  await practise(page, server);
  server.signal("SIGSTOP");
  try {
    await page.keyboard.type("..");
    await expect(stateOf(page)).toContainText("The line is down");
  } finally {
    server.signal("SIGCONT");
  }
  await expect(stateOf(page)).toHaveText("Connected");
  await page.keyboard.type("l");
  expect(await loggedKeys(page, server)).toEqual(["l"]);
});

test("the forms suit a password manager, and say what is wrong", async ({ page, server }) => {
  await server.addPlayer("bob");
  await page.goto("/play");
  await submitForm(page, "Register", "bob", "secret");
  const form = page.getByRole("dialog");
  await expect(form.getByRole("alert")).toContainText("taken");
  await expect(form.getByLabel("Name")).toHaveAttribute("autocomplete", "username");
  await expect(form.getByLabel("Password")).toHaveAttribute("autocomplete", "new-password");
  await form.getByLabel("Name").fill("ada");
  await page.keyboard.press("Enter");
  await sees(page, "Logged in as ada");
  await page.getByRole("button", { name: "Log out" }).click();
  await sees(page, "Welcome, visitor");
  await submitForm(page, "Log in", "ada", "wrong");
  await expect(form.getByRole("alert")).toContainText("do not match");
});

test("a token ends with logging out, under Account, with a new password and with a ban", async ({ page, server }) => {
  await enter(page, server);
  const admin = (...words) => server.gloam(["admin", ...words]);
  const inAccount = async (keys, shown) => {
    const ada = server.ssh("ada");
    await ada.sees("Logged in");
    await ada.type("a").sees("Log out a browser");
    await ada.type(keys(ada.screen())).sees(shown);
  };
  const downTo = (screen) => {
    const rows = screen.split("\n");
    const distance = rows.findIndex((row) => row.includes("a browser")) - rows.findIndex((row) => /^ *>/.test(row));
    return `${"\x1b[B".repeat(distance)}\r`;
  };
  let password = "secret";
  const endings = [
    () => page.getByRole("button", { name: "Log out" }).click().then(() => sees(page, "Welcome, visitor")),
    () => inAccount(downTo, "is logged out"),
    () => admin("ban", "ada").then(() => admin("unban", "ada")),
    async () => (password = (await admin("reset-password", "ada")).trim().split(" ").at(-1)),
  ];
  for (const end of endings) {
    await sees(page, "Logged in as ada");
    const token = await tokenOf(page);
    expect(token).toMatch(/^[0-9a-f]{64}$/);
    await end();
    await page.evaluate((old) => localStorage.setItem("gloam.token", old), token);
    await page.reload();
    await sees(page, "Welcome, visitor");
    expect(await tokenOf(page)).toBe("");
    await submitForm(page, "Log in", "ada", password);
  }
});
