// Driving the page, which is opened from disk with no network, and the command beside it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test as base, type Page } from "@playwright/test";

export const TARGET = resolve(__dirname, "../../target");
export const PAGE = pathToFileURL(join(TARGET, "web/index.html")).href;

/** Every test also fails on a script's error, a breach of the policy, or a request. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(blob:|data:|file:.*index\.html)/.test(request.url()) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const fraction = (page: Page) => page.locator(".fraction code");
export const query = (page: Page) => page.getByRole("textbox", { name: "Query" });

export async function settled(page: Page) {
  await expect(page.locator("#answer")).toHaveAttribute("aria-busy", "false", { timeout: 100_000 });
}

export async function open(page: Page, question: string | Record<string, string>) {
  await page.goto("about:blank");
  await page.goto(`${PAGE}#${new URLSearchParams(question)}`);
  await settled(page);
}

export async function download(page: Page, format: string) {
  await page.locator("#format").selectOption(format);
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator("#download").click()]);
  return readFileSync(await file.path(), "utf8");
}

/** What the command prints for a link. The page calls a list `deck`, so its file has that name. */
export function command(link: string, ...more: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "exactdeal-"));
  const words = [...new URLSearchParams(link)].map(([key, value]) => {
    if (key === "ask" || key === "query") return value;
    if (key !== "deck" || !value.includes("\n")) return value === "true" ? `--${key}` : `--${key}=${value}`;
    writeFileSync(join(folder, "deck"), value);
    return "--deck=deck";
  });
  try {
    const options = { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 } as const;
    return execFileSync(join(TARGET, "release/exactdeal"), [...words, ...more], options);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
