import { writeFile } from "node:fs/promises";

import axe from "axe-core";

import { expect, test } from "./fixtures/index.js";
import { enter } from "./fixtures/terminal.js";

test.use({ settings: { "limits.web_requests_per_minute": 100000 } });

/** Asks for every address that the site's pages name. Returns the paths of the pages among them. */
async function followEveryLink(server) {
  const found = new Map([["/", "the start"]]);
  const pages = [];
  const broken = [];
  for (const [path, source] of found) {
    const answer = await fetch(server.url + path);
    const text = await answer.text();
    if (!answer.ok) {
      broken.push(`${answer.status} for ${path}, from ${source}`);
    } else if (answer.headers.get("content-type").startsWith("text/html")) {
      pages.push(path);
      for (const [, link] of text.matchAll(/(?:href|src|property="og:image" content)="([^"#]+)/g)) {
        const url = new URL(link.replaceAll("&amp;", "&"), server.url + path);
        if (url.origin === server.url && !found.has(url.pathname + url.search)) {
          found.set(url.pathname + url.search, path);
        }
      }
    }
  }
  expect(broken).toEqual([]);
  return pages;
}

/** Runs in the page. Gives null if the page changed meanwhile, since axe misjudges what is removed under it. */
async function violationsOfStillPage() {
  let hasChanged = false;
  const observer = new MutationObserver(() => (hasChanged = true));
  observer.observe(document.body, { subtree: true, childList: true });
  // The dark of a dungeon is part of a game's picture, so only the rest must have contrast.
  const violations = [
    ...(await window.axe.run({ rules: { "color-contrast": { enabled: false } } })).violations,
    ...(await window.axe.run({ exclude: ".screen" }, { runOnly: ["color-contrast"] })).violations,
  ];
  observer.disconnect();
  return hasChanged ? null : violations;
}

async function expectAccessible(page, name) {
  await page.evaluate(axe.source);
  let violations = null;
  await expect.poll(async () => (violations = await page.evaluate(violationsOfStillPage)), name).not.toBeNull();
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
  expect.soft(faults, name).toEqual([]);
}

/** Opens a replay, and leaves it paused after its first key. */
async function openPausedReplay(page, path, query = "") {
  await page.goto(`${path}?turn=0${query}`);
  await expect(page.getByRole("region", { name: "Replay player" })).toHaveAttribute("data-step", "0");
  await page.getByRole("button", { name: "One key on" }).click();
  await expect(page.locator(".replay-keys kbd").last()).toBeVisible();
}

/** Makes a win, a death, a live game, a tournament under way and one that has closed. */
async function makeBusy(server) {
  await Promise.all(["ada", "bob"].map((name) => server.addPlayer(name)));
  await server.finishedGame("ada", "died");
  await server.rankedGame("bob");
  for (const name of ["cup", "open"]) {
    const rules = `name = "${name}"\nstart = "now"\nend = "in 2 days"\nmode = "sprint"\n[clans]\nsize = 3\n`;
    await writeFile(`${server.scratch}/rules.toml`, rules);
    await server.gloam(["tournament", "create", `${server.scratch}/rules.toml`]);
    await server.ssh("bob", "tournament", "join", name, "--clan", "Owls").exit();
    const bob = server.ssh("bob", "play", "--tournament", name);
    await bob.begin();
    await bob.giveUp();
    await bob.dropLine();
    await server.verifiedGame("bob");
  }
  await server.gloam(["tournament", "close", "cup"]);
  await expect.poll(async () => (await fetch(`${server.url}/tournaments/cup/bundle.tar`)).status).toBe(200);
  await server.play("ada", "moth");
}

test("every link of a quiet site leads somewhere @chromium", async ({ server }) => {
  expect(await followEveryLink(server)).toEqual(expect.arrayContaining(["/games", "/tournaments", "/play"]));
});

test("every link of a busy site leads somewhere, and every page passes axe-core @chromium", async ({ page, server }) => {
  await makeBusy(server);
  const pages = await followEveryLink(server);
  expect(pages).toEqual(expect.arrayContaining(["/games/1/replay", "/watch/ada", "/tournaments/cup"]));
  const plain = pages.filter((path) => !path.includes("?") && !/(daily|weekly)-|games\/[3-9]/.test(path));
  for (const path of plain) {
    const tracking = "utm_source=chat&fbclid=1";
    await (path.endsWith("/replay") ? openPausedReplay(page, path, `&${tracking}`) : page.goto(`${path}?${tracking}`));
    await expect(page.getByText("makes no sense")).toHaveCount(0);
    await expectAccessible(page, path);
    if (process.env.GLOAM_SCREENSHOTS) {
      for (const [width, height] of [[360, 640], [1366, 650]]) {
        await page.setViewportSize({ width, height });
        await page.screenshot({ path: `${process.env.GLOAM_SCREENSHOTS}/${width}${path.replaceAll("/", "-")}.png`, fullPage: true });
      }
    }
  }
});

test("a replay's newest key can be read all through its flash @chromium", async ({ page, server }) => {
  await server.addPlayer("bob");
  await openPausedReplay(page, `/games/${(await server.rankedGame("bob")).id}/replay`);
  // Axe would not judge a key of one character.
  await expect(page.locator(".replay-keys kbd").last()).toHaveText("Enter");
  for (const part of [0, 0.2, 0.3, 0.4, 0.6]) {
    await page.locator(".replay-keys kbd").last().evaluate((key, part) => {
      // A copy flashes anew.
      const copy = key.cloneNode(true);
      key.replaceWith(copy);
      const [flash] = copy.getAnimations();
      flash.pause();
      flash.currentTime = part * flash.effect.getTiming().duration;
    }, part);
    await expectAccessible(page, `${part} of the flash`);
  }
});

test("the terminal's page passes axe-core with its form and its pad", async ({ page, server, faults }) => {
  faults.allow(/404/);
  await page.goto("/nowhere");
  await expectAccessible(page, "an error");
  await page.goto("/play");
  await page.locator("#play-register").click();
  await expectAccessible(page, "the form");
  await enter(page, server);
  await page.getByRole("button", { name: "Pad" }).click();
  await expectAccessible(page, "the pad");
});
