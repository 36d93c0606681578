import { expect, refusedSocket, test } from "./fixtures/index.js";

test.use({ configuration: '[guests.games.hack]\nlike = "nethack"\nrecorded = false' });

/** Begins a game of the real NetHack and quits it, and waits for its result and its recording. */
async function quitNetHack(server, request) {
  await server.addPlayer("ada");
  const player = server.ssh("ada", "play", "hack");
  await player.sees("Shall I pick");
  await player.type("a").sees("--More--");
  // Escape passes any number of messages.
  await expect.poll(() => player.type("\x1b#version\r").screen()).toContain("NetHack Version");
  await player.type("\x1b\x1b#quit\r").sees("Really quit");
  await player.type("y").sees("possessions identified");
  const list = async (name) => (await request.get(`/api/v1/players/ada/${name}`)).json();
  await expect.poll(() => player.type("q\r") && list("guests")).toHaveLength(1);
  await expect.poll(async () => (await list("recordings"))[0]?.ended_at).toBeTruthy();
}

test("a game of NetHack is found on a phone, and fits it", async ({ page, request, server }) => {
  await quitNetHack(server, request);
  await page.setViewportSize({ width: 360, height: 740 });
  const follow = async (name, heading) => {
    await page.getByRole("link", { name }).first().click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(heading);
    await page.waitForLoadState();
    expect(await page.locator("html").evaluate((html) => html.scrollWidth)).toBeLessThanOrEqual(360);
  };
  await page.goto("/");
  await follow("Guests", "Guest games");
  await expect(page.locator(".command code")).toHaveText(`ssh -p ${server.sshPort} -t NAME@127.0.0.1 play hack`);
  await follow("Latest results", /hack/i);
  await follow("quit", "ada, quit");
  await expect(page.getByRole("main")).toContainText("reported by the game");
  await follow("UTC", /^ada in/);
  await expect(page.locator("#screen .line")).toHaveCount(24);
  await follow("ada", "ada");
  await expect(page.getByRole("row", { name: "quit" })).toBeVisible();
});

test("a recording plays, steps and keeps its moment", async ({ page, request, server, faults }) => {
  await quitNetHack(server, request);
  const player = page.getByRole("region", { name: "Replay player" });
  const scrub = page.getByRole("slider", { name: "Position" });
  const screen = page.locator("#screen");
  const showsFrame = (frame) => expect(player).toHaveAttribute("data-step", String(frame));

  await page.goto("/recordings/1?frame=0");
  await showsFrame(0);
  const last = Number(await scrub.getAttribute("max"));
  let frame = 0;
  while (!(await screen.textContent()).includes("Really quit")) {
    await page.keyboard.press("ArrowRight");
    await showsFrame(++frame);
  }
  await expect(page).toHaveURL(`/recordings/1?frame=${frame}`);
  await page.reload();
  await expect(screen).toContainText("Really quit");

  await page.getByRole("button", { name: "One frame back" }).click();
  await showsFrame(frame - 1);
  await expect(screen).not.toContainText("Really quit");
  await scrub.fill("0");
  await showsFrame(0);
  await page.keyboard.press("+");
  await expect(page.getByLabel("Speed")).toHaveValue("1");
  await page.keyboard.press("Space");
  await showsFrame(last);
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();

  await test.step("it comes back at its place after a restart", async () => {
    faults.allow(refusedSocket);
    await scrub.fill(String(frame));
    await showsFrame(frame);
    await server.stop();
    await expect(player).toHaveAttribute("data-line", "dropped");
    await server.start();
    await expect(player).toHaveAttribute("data-line", "open");
    await expect(screen).toContainText("Really quit");
  });
});
