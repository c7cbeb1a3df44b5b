// The list, its tags, the form and the question stay in step.

import { expect, type Page } from "@playwright/test";
import { fraction, open, query, settled, test } from "./page";

const LIST = "24 Mountain #Land\n4 Bolt\n32 Other\n";
const written = (page: Page) => page.locator(".written");
const turn = (page: Page) => page.getByRole("spinbutton", { name: "Turn" });

test("the form keeps the other options, and going back brings a typed query", async ({ page }) => {
  await open(page, { ask: "hand", query: "count(Land) + 1", deck: LIST, holding: "Bolt", check: "2/5" });
  await page.getByLabel("Any Land").check();
  await turn(page).fill("0");
  await page.getByRole("spinbutton", { name: "Opening hand" }).fill("2");
  await expect(fraction(page)).toHaveText("24/59");
  await expect(page.locator("#status")).toHaveClass("bad");
  await page.reload();
  await expect(turn(page)).toHaveValue("0");
  await page.goBack();
  await expect(query(page)).toHaveText("count(Land) + 1");
  await expect(page.getByLabel("Any Land")).not.toBeChecked();
});

test("the form follows a link, the draw, and a passing edit of the list", async ({ page }) => {
  const both = "count(Land) >= 2 and count(Bolt) == 1";
  await open(page, { ask: "hand", query: both, deck: LIST, draw: "9" });
  await expect(written(page)).toHaveText(`${both}, in 9 cards`);
  await page.getByLabel("Cards drawn").fill("12");
  await expect(turn(page)).toHaveValue("6");
  await page.locator("#list").fill(LIST.replace("Bolt", "Bol"));
  await expect(page.locator("#report")).toContainText("did you mean");
  await page.locator("#list").fill(LIST);
  await turn(page).fill("4");
  await expect(written(page)).toHaveText(`${both}, in 10 cards`);
  await page.getByLabel("Cards drawn").fill("7..9");
  await expect(turn(page)).toHaveValue("");
  await page.getByRole("group", { name: "Need 2" }).getByLabel("Bolt").uncheck();
  await expect(written(page)).toHaveText("count(Land) >= 2, in 7..9 cards");
  await page.getByRole("group", { name: "Need 1" }).getByLabel("Any Land").uncheck();
  await expect(page.locator("#report")).toContainText("Your list has been read");
});

test("a tag changes neither the cards nor the hand", async ({ page }) => {
  const singles = Array.from({ length: 100 }, (_, index) => `1 Card${index}\n`).join("");
  for (const [deck, card, mean, sections = ""] of [
    [LIST, "Bolt", "7/15"],
    [`#main\n${"11\n".repeat(3)}${"22\n".repeat(37)}`, "11", "3/8"],
    [`Commander\n1 King\n\nDeck\n${singles}`, "Card99", "7/100"],
    ["4 Bolt #Token\n10 Other\n", "Bolt", "2", "Deck,Token"],
  ]) {
    await open(page, { ask: "hand", query: `count("${card}")`, deck, sections });
    for (const tag of ["Sideboard", "Commander", "Token"]) {
      await page.getByLabel(`Tags of ${card}`).fill(tag);
      await expect(page.getByLabel(`Any ${tag}`)).toBeVisible();
      await settled(page);
      await expect(fraction(page), `${card}, ${tag}`).toHaveText(mean);
      await expect(page.getByLabel(`Tags of ${card}`)).toBeFocused();
    }
  }
});

test("the table of tags shows a new list, even while it has the focus", async ({ page }) => {
  await open(page, { ask: "hand", query: "count(Land)", deck: LIST });
  await page.getByLabel("Tags of Bolt").fill("Burn");
  const file = { name: "deck.txt", mimeType: "text/plain", buffer: Buffer.from("17 Island\n23 Spell\n") };
  await page.getByLabel("Open a deck list").setInputFiles(file);
  await expect(page.getByText("As it was read: 40 cards")).toBeVisible();
  await expect(page.locator("#report")).toContainText("Your list has been read");
  await page.goBack();
  await expect(page.getByLabel("Tags of Bolt")).toHaveValue("Burn");
  await page.goBack();
  await expect(page.getByLabel("Tags of Bolt")).toHaveValue("");
});

test("the first tick keeps the draw, and asks just what the form says", async ({ page }) => {
  await open(page, { ask: "hand", query: "count(Land)", deck: LIST, "at-least": "3" });
  for (const draw of ["1", "10"]) {
    await page.getByLabel("Cards drawn").fill(draw);
    await settled(page);
  }
  await expect(turn(page)).toHaveValue("4");
  await page.getByLabel("Bolt", { exact: true }).check();
  await expect(fraction(page)).toHaveText("51467/97527");
  await page.getByLabel("Tags of Bolt").fill("Burn");
  await turn(page).focus();
  await expect(page.getByLabel("Any Burn")).toBeVisible();
  await expect(turn(page)).toBeFocused();
});

test("a tag may be spelled like a rank, and a mistake beside the query is shown", async ({ page }) => {
  await open(page, { ask: "hand", query: "count(Land)", deck: "4 AS\n3 KH #King\n2 KD\n", draw: "1" });
  await page.getByLabel("Any King").check();
  await expect(fraction(page)).toHaveText("1/3");
  await open(page, { ask: "hand", query: "count(Land)", deck: LIST, given: "count(Bolts) >= 1" });
  await expect(page.locator("#report")).toContainText("did you mean");
});

test("the latest list goes from one kind of question to another", async ({ page }) => {
  await open(page, { ask: "hand", query: "count(Land)", deck: LIST });
  await page.getByRole("radio", { name: "Until" }).check();
  await page.locator("#list").fill("17 Island #Land\n23 Spell");
  for (const name of ["Piles", "Hand"]) await page.getByRole("radio", { name }).check();
  await expect(fraction(page)).toHaveText("119/40");
});
