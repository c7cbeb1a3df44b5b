// Every example gives the command's JSON. This is also the engine's test on 32 bits.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { TARGET, command, download, open, test } from "./page";

const examples: { link: string; name?: string }[] = JSON.parse(
  readFileSync(`${TARGET}/web/gallery.json`, "utf8"),
);
const others = [
  "ask=piles&query=60",
  "ask=piles&query=1..12&copies=3&cross-check=true&trials=1000",
  "ask=piles&query=100&method=certified",
  "ask=piles&deck=doudizhu",
  "ask=straight-flush&level=2&trials=1e5&cross-check=true",
  "ask=order&query=longest(same(suit))&method=chain",
  "ask=order&query=times(same(rank)) == 0&deck=0..60x4&term=answer * (4*n)! / 24^n / n!&guess=true",
  "ask=hand&query=sets(10)&packs=8&draw=104&cross-check=true",
  "ask=hand&query=count(a)&deck=a=400000, b=600000&draw=300&trials=1000",
].map((link) => ({ link, name: link }));

for (const [index, { link, name }] of [...examples, ...others].entries()) {
  test(`${index}: ${name ?? new URLSearchParams(link).get("query")?.slice(0, 60)}`, async ({ page }) => {
    await open(page, link);
    await expect(page.locator("#report h2"), await page.locator("#report").innerText()).toBeVisible({
      timeout: 1,
    });
    expect(await download(page, "json")).toBe(command(link, "--format=json"));
  });
}

test("the gallery has the cookbook and the games, and the page is small", () => {
  expect(examples.length).toBeGreaterThan(100);
  expect(gzipSync(readFileSync(`${TARGET}/web/index.html`), { level: 9 }).length).toBeLessThan(1.6 * 2 ** 20);
});
