import { expect, test } from "./fixtures/index.js";

test("the shared fixture plays whole games over SSH", async ({ server }) => {
  await server.addPlayer("ada");
  const practice = await server.finishedGame("ada", "died");
  expect(practice).toMatchObject({ id: 1, outcome: "died", ranked: false });
  expect(await server.rankedGame("ada", 3)).toMatchObject({ id: 2, turns: 3, ranked: true });
});

test("the shared fixture notices what a page does wrong", async ({ page, faults }) => {
  faults.allow(/policy|a stumble/i);
  await page.goto("/");
  await page.evaluate(() => {
    document.body.setAttribute("style", "color: red");
    setTimeout(() => {
      throw new Error("a stumble");
    });
  });
  await expect.poll(() => faults.seen.join("\n")).toMatch("policy violation: style-src");
  await expect.poll(() => faults.seen.join("\n")).toMatch(/exception: .*a stumble/);
});
