// What a visitor does.

import { execFileSync } from "node:child_process";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { PAGE, TARGET, command, download, fraction, open, query, settled, test } from "./page";

const LIST =
  '20 Mountain\n4 Sacred Foundry\n4 Lightning Bolt\n4 Urza\'s "Saga"\n28 Other\n\nSideboard\n3 Smash\n';
const LONG = { ask: "hand", query: "melds(4, 5)", level: "2" };

test("a first answer is there, and follows a number through a reload", async ({ page }) => {
  await page.goto(PAGE);
  await expect(fraction(page)).toHaveText("14/5");
  await expect(page.locator("#report img")).toBeVisible();
  await page.getByLabel("Cards drawn").fill("9");
  await expect(fraction(page)).toHaveText("18/5");
  await page.reload();
  await expect(fraction(page)).toHaveText("18/5");
});

test("an example is picked, and going back brings what was typed", async ({ page }) => {
  await open(page, "ask=hand&query=count(K)");
  await query(page).fill("count(K) + 1");
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("searchbox").fill("coupon");
  await page.getByRole("link", { name: "coupons.game" }).click();
  await expect(fraction(page)).toHaveText("147/10");
  await page.goBack();
  await expect(query(page)).toHaveText("count(K) + 1");
  await expect(fraction(page)).toHaveText("18/13");
});

test("every kind of question starts with an answer, and keeps what was typed", async ({ page }) => {
  await open(page, "ask=hand&query=count(a)&deck=a=1, b=8");
  for (const name of ["Until", "Order", "Game", "Piles", "Straight flushes", "Hand"]) {
    await page.getByRole("radio", { name, exact: true }).check();
    await settled(page);
    await expect(fraction(page), name).toBeVisible();
  }
  await expect(fraction(page)).toHaveText("7/9");
});

test("a mistake is marked at its place, and messages name fields", async ({ page }) => {
  await open(page, { ask: "hand", query: "count(A) >= 1 and cont(K)" });
  await expect(page.locator(".cm-lintRange-error")).toHaveText("cont");
  await open(page, { ask: "play", query: "draw 2\ngain count(A)\ngain count(spdes)" });
  await expect(page.locator(".cm-lintRange-error")).toHaveText("spdes");
  await open(page, "ask=hand&query=count(A)&seed=3");
  await expect(page.locator("#report")).toContainText("“Seed” has no effect");
  await expect(page.locator("#report")).not.toContainText("--");
  await open(page, "ask=hand&query=count(A)&deck=decks/burn.txt");
  await expect(page.locator("#report")).toContainText("“Use your own deck list”");
  await query(page).fill("");
  await query(page).pressSequentially("stre");
  await expect(page.getByRole("option", { name: "strength()" })).toBeVisible();
});

test("a list is tagged, and a form asks about it", async ({ page }) => {
  await open(page, "");
  await page.getByText("Use your own deck list").click();
  await page.getByLabel("Open a deck list").setInputFiles({
    name: "deck.txt",
    mimeType: "text/plain",
    buffer: Buffer.from(`\ufeff${LIST}`, "utf16le"),
  });
  await expect(page.getByText("As it was read: 60 cards")).toBeVisible();
  for (const name of ["Mountain", "Sacred Foundry"]) {
    await page.getByLabel(`Tags of ${name}`).fill("Land");
    await page.keyboard.press("Tab");
    await settled(page);
  }
  await page.getByRole("spinbutton", { name: "Turn" }).fill("3");
  await page.getByLabel("Any Land").check();
  await page.getByRole("spinbutton", { name: "Copies" }).fill("2");
  await page.getByRole("button", { name: "And also" }).click();
  for (const name of ["Lightning Bolt", 'Urza\'s "Saga"'])
    await page.getByRole("group", { name: "Need 2" }).getByLabel(name).check();
  await expect(page.locator(".written")).toHaveText(
    String.raw`count(Land) >= 2 and count("Lightning Bolt", "Urza's \"Saga\"") >= 1, in 9 cards`,
  );
  const expected = command(
    "ask=hand&query=count(L) >= 2 and count(B) >= 1&deck=L=24, B=8, O=28&draw=9",
    "--format=fraction",
  ).trim();
  await expect(fraction(page)).toHaveText(expected);
  await page.reload();
  await expect(fraction(page)).toHaveText(expected);
  await expect(page.getByLabel("Any Land").first()).toBeChecked();
});

test("a file that is not UTF-8 names the field that reads it", async ({ page }) => {
  await open(page, "");
  await page
    .getByLabel("Open a deck list")
    .setInputFiles({ name: "deck.txt", mimeType: "text/plain", buffer: Buffer.from("4 Æther\n", "latin1") });
  await expect(page.locator("#report")).toContainText("“Encoding”");
});

test("a number and a table get their verdicts", async ({ page }) => {
  await open(page, "ask=piles&query=2");
  await page.getByText("Check a number or a table").click();
  for (const [claim, verdict] of [
    ["1.9714", "The claim holds"],
    ["1.9724", "The claim fails"],
    ["mean = 1.9714", "The claim holds"],
    ["1 in 2", "The claim fails"],
    ["peak,odds,secs\n1,0.0286,3\n2,0.9714,4", "“Roles"],
  ]) {
    await page.locator("#claim").fill(claim);
    await expect(page.locator("#report")).toContainText(verdict);
  }
  await page.getByLabel("Roles").fill("value,chance,skip");
  await expect(page.locator("#report")).toContainText("The claim holds");
  await page.locator("#claim").fill("");
  await settled(page);
  await expect(fraction(page)).toHaveText("69/35");
});

test("an option for one format leaves the others alone", async ({ page }) => {
  const options = "standalone=true&full=true&caption=Peaks&digits=3&log=true&columns=mean&term=numerator";
  await open(page, `ask=piles&query=1..2&${options}`);
  expect(await download(page, "latex")).toContain("\\documentclass");
  expect(await download(page, "bfile")).toBe("1 1\n2 69\n");
  for (const format of ["csv", "json", "markdown"]) expect(await download(page, format)).toContain("1.971");
  expect(await download(page, "svg")).toContain("Peaks");
  await open(page, "ask=piles&query=2&term=numerator&sort=chance");
  await expect(fraction(page)).toHaveText("69/35");
});

test("the copied Python simulates as the page does", async ({ page }) => {
  for (const link of ["ask=hand&query=count(A)&method=simulate", "ask=straight-flush&seed=3"]) {
    await open(page, link);
    const script = await download(page, "python");
    const printed = execFileSync(`${TARGET}/python/bin/python`, ["-c", script], { encoding: "utf8" });
    expect(printed.trim()).toBe(command(link).replace("--full", "full=True").trim());
  }
});

test("a game shows its first choice, and offers its strategy", async ({ page }) => {
  await open(page, {
    ask: "play",
    query: "draw 2; move any to discard; draw 2 - count(); gain count(A)",
    dealt: "AS 2H",
  });
  await expect(page.locator("#report table").last()).toContainText("to discard");
  expect(await download(page, "strategy")).toMatch(/^line,.*best/);
});

test("downloads are the command's, and the copied command and Python run", async ({ page, context }) => {
  const question = {
    ask: "hand",
    query: "count(Mountain) >= k",
    deck: LIST,
    param: "k=2",
    draw: "7..9",
    digits: "4",
  };
  await open(page, question);
  expect(await download(page, "csv")).toBe(command(new URLSearchParams(question).toString(), "--format=csv"));
  expect(await download(page, "latex")).toContain("\\begin{table}");
  expect(await download(page, "markdown")).toContain("| ---");
  expect(await download(page, "svg")).toContain("<svg");
  await open(page, {
    ...question,
    "check-file": "n,mean\n7,0.7515\n",
    caption: "it's $HOME",
    log: "true",
    full: "true",
  });
  const verdict = /Verdict +\w+/;
  const env = { ...process.env, PATH: `${TARGET}/release:${process.env.PATH}` };
  const printed = execFileSync("bash", ["-c", `${(await download(page, "command")).trim()} || test $? = 1`], {
    env,
    encoding: "utf8",
    stdio: "pipe",
  });
  expect(printed).toContain("it's $HOME");
  const python = execFileSync(`${TARGET}/python/bin/python`, ["-c", await download(page, "python")], {
    encoding: "utf8",
    stdio: "pipe",
  });
  expect(python.match(verdict)?.[0]).toBe(printed.match(verdict)?.[0] ?? "a verdict");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.locator("#format").selectOption("link");
  await page.getByRole("button", { name: "Copy" }).click();
  await expect(page.locator("#shared")).toHaveText("Copied.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
});

test("long work is stopped, a limit gives the command, and the next question works", async ({ page }) => {
  await page.goto(`${PAGE}#${new URLSearchParams(LONG)}`);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.locator("#report")).toHaveText("Stopped.");
  await expect(page.getByRole("button", { name: "Ask again" })).toBeFocused();
  await page.getByRole("radio", { name: "Piles" }).check();
  await query(page).fill("400");
  await expect(page.locator("#report pre")).toHaveText("exactdeal piles 400");
  await query(page).fill("2");
  await expect(fraction(page)).toHaveText("69/35");
});

test("a link's text stays text, and it cannot raise the limits", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)></script><b>";
  await open(page, {
    ask: "hand",
    query: `count("${markup}")`,
    deck: `4 ${markup}\n9 Other\n`,
    caption: markup,
  });
  await expect(page.locator("#report h2")).toContainText(markup);
  await expect(page.locator("b, img[src=x]")).toHaveCount(0);
  for (const link of [
    "ask=piles&query=2&max-time=9h",
    "ask=piles&query=2&plot=a.svg",
    "ask=constructor",
    `ask=hand&${markup}=1`,
  ]) {
    await open(page, link);
    await expect(page.locator("#report .bad")).toContainText("link");
    expect((await download(page, "python")) + (await download(page, "command"))).not.toMatch(
      /img|plot|time|constructor/,
    );
  }
});

for (const [size, viewport] of Object.entries({
  phone: { width: 375, height: 740 },
  desk: { width: 1280, height: 800 },
})) {
  for (const colorScheme of ["light", "dark"] as const) {
    test(`it is accessible and fits, on a ${size} in ${colorScheme}`, async ({ page }) => {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      await open(page, { ask: "hand", query: "count(Mountain)", deck: LIST, check: "2.33" });
      await page
        .locator("details")
        .evaluateAll((all: HTMLDetailsElement[]) => all.forEach((it) => (it.open = true)));
      expect(
        (await new AxeBuilder({ page }).analyze()).violations.map((it) => `${it.id}: ${it.nodes[0].html}`),
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        viewport.width,
      );
    });
  }
}
