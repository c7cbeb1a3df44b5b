// The page beside the command on one thread: BENCHMARK=1 npm test.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { PAGE, TARGET, command, download, open, test } from "./page";

const game = (name: string) =>
  encodeURIComponent(readFileSync(`${TARGET}/../docs/games/${name}.game`, "utf8"));
const WORK = {
  "`piles 60`": "ask=piles&query=60",
  "`piles 100`": "ask=piles&query=100",
  "gin's deadwood in cards": "ask=hand&query=leftover(set(3..4) or row(3..13))&draw=10&ace=low",
  "Guandan: seats with a straight flush":
    "ask=hand&query=how_many(straight_flushes(5) >= 1)&deck=guandan&seats=4",
  "`longest(same(suit))` by the chain": "ask=order&query=longest(same(suit))&method=chain",
  "Jacks or Better": `ask=play&query=${game("jacks-or-better")}`,
  blackjack: `ask=play&query=${game("blackjack")}`,
  "ten million simulated hands": "ask=straight-flush&trials=1e7",
};

const ROUNDS = 7;
const median = (times: number[]) => times.toSorted((one, other) => one - other)[times.length >> 1];

test("benchmark", async ({ page }) => {
  test.setTimeout(900_000);
  // The time at which the answer is shown, from the start of the page or from a change of its link.
  await page.addInitScript(() => {
    const note = () => Object.assign(window, { shown: performance.now() });
    new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
  });
  const shown = () => page.evaluate(() => (window as unknown as { shown: number }).shown);
  const first = [];
  while (first.length < ROUNDS) first.push(await open(page, "").then(shown));
  console.log(
    `The first answer: ${median(first).toFixed(0)} ms\n\n| Work | Page | Command | Times as long |\n|---|--:|--:|--:|`,
  );
  for (const [name, link] of Object.entries(WORK)) {
    const [inPage, inCommand]: number[][] = [[], []];
    let printed = "";
    // The two take turns, so that a slow spell of the machine falls on both. Each page is a new one.
    while (inPage.length < ROUNDS) {
      await open(page, "");
      const start = await page.evaluate((to) => (location.assign(to), performance.now()), `${PAGE}#${link}`);
      await page.waitForFunction(
        (since) =>
          (window as unknown as { shown: number }).shown > since &&
          document.getElementById("answer")?.ariaBusy === "false",
        start,
        { polling: 200, timeout: 100_000 },
      );
      inPage.push((await shown()) - start);
      // The browser may still be compiling, which would slow the command.
      await page.waitForTimeout(500);
      const started = performance.now();
      printed = command(link, "--format=json", "--threads=1");
      inCommand.push(performance.now() - started);
    }
    const [ours, theirs] = [median(inPage), median(inCommand)];
    expect(await download(page, "json")).toBe(printed);
    console.log(
      `| ${name} | ${ours.toFixed(0)} ms | ${theirs.toFixed(0)} ms | ${(ours / theirs).toFixed(1)} |`,
    );
  }
});
