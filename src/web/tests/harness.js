// One browser for all tests, and a fresh page for each.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { BROWSER, start } from "../tools/browser.js";

const { browser, address } = await start();
after(() => browser.close());

export { address };

/** A test that also fails on an uncaught error, or on a request for anything but the page's own files. */
export function pageTest(name, body, { expectsFaults, needsPauses, ...options } = {}) {
  const skip = needsPauses && BROWSER === "firefox" && "a search cannot pause here";
  test(name, { skip, timeout: 120_000 }, async () => {
    const context = await browser.newContext(options);
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error()));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
    try {
      await body(await context.newPage());
      if (!expectsFaults) assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export async function open(page, link = "") {
  await page.goto(address + link);
  await page.waitForSelector("body:not([inert])");
}

export const cell = (name) => `[data-cell=${name}]`;

/** Waits until the element's text is this string, or matches this pattern. */
export async function sees(page, selector, text) {
  const element = page.locator(selector);
  const exact = () => new RegExp(`^${text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}$`);
  await element
    .filter({ hasText: typeof text === "string" ? exact() : text })
    .first()
    .waitFor()
    .catch(async () => assert.fail(`${selector} should show ${text}, but shows ${await element.allTextContents()}`));
}

export function cells(page, attribute) {
  return page.locator(`.cell[${attribute}]`).evaluateAll((all) => all.map((each) => each.dataset.cell));
}

export async function play(page, ...moves) {
  for (const name of moves) {
    await page.click(cell(name));
    await page.waitForSelector(`${cell(name)}[data-stone]`);
  }
}

/** With real keys, since Firefox sends no `change` for a value that was filled in. */
export async function enter(page, selector, text, lastKey = "Enter") {
  await page.locator(selector).selectText();
  await page.keyboard.type(text);
  await page.keyboard.press(lastKey);
}

/** BiDi has no touches. */
export const tap = (page, selector) => (BROWSER === "firefox" ? page.click(selector) : page.tap(selector));

export async function saved(page, button) {
  // Playwright misses Firefox's downloads, so there the file is taken as it is handed to the browser.
  if (BROWSER === "firefox") {
    await page.evaluate(() => {
      const create = URL.createObjectURL;
      globalThis.savedText = new Promise((resolve) => {
        URL.createObjectURL = (blob) => {
          resolve(blob.text());
          return create(blob);
        };
      });
    });
    await page.click(button);
    return page.evaluate(() => globalThis.savedText);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFile(await download.path(), "utf8");
}

/** Waits until the page has no search under way, and so no move to come. */
export const rests = (page) => page.waitForSelector("#stage[data-activity=idle]", { state: "attached" });

/** What the address holds for this key. */
export const linked = (page, key) => page.evaluate((key) => new URLSearchParams(location.hash.slice(1)).get(key), key);

/** Asserts that each element is wholly in the window, as it is scrolled now. */
export async function areInView(page, ...selectors) {
  for (const selector of selectors) {
    const [{ x, y, width, height }, frame] = [await page.locator(selector).boundingBox(), page.viewportSize()];
    const isInside = x >= 0 && y >= 0 && x + width <= frame.width && y + height <= frame.height;
    assert.ok(isInside, `${selector} is ${width} by ${height} at ${x}, ${y}`);
  }
}

export const PHONE = { viewport: { width: 375, height: 667 } };
