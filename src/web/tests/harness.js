// One browser for all tests. They share one tab too, since opening a window takes longer than most of them do.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";

import { BROWSER, start } from "../tools/browser.js";

const { browser, address } = await start();
after(() => browser.close());

export { address };

const DESKTOP = { width: 1280, height: 720 };

async function newTab(options) {
  const context = await browser.newContext(options);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error()));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  return { context, faults, page: await context.newPage() };
}

let shared;

/**
 * A test that also fails on an uncaught error, or on a request for anything but the page's own files.
 * `differs` marks one that meets a difference between browsers. With `$TEST_DIFFERENCES` set, only those run.
 * `own` gives it a fresh profile, with these options.
 */
export function pageTest(name, body, { differs, expectsFaults, needsPauses, own, viewport = DESKTOP } = {}) {
  if (process.env.TEST_DIFFERENCES && !differs) return;
  const skip = needsPauses && BROWSER === "firefox" && "a search cannot pause here";
  test(name, { skip, timeout: 180_000 }, async () => {
    const tab = own ? await newTab(own) : (shared ??= await newTab());
    const { context, faults, page } = tab;
    try {
      await page.setViewportSize(viewport);
      await body(page);
      if (!own) await leave(page);
      const found = faults.splice(0);
      if (!expectsFaults) assert.deepEqual(found, []);
    } catch (error) {
      if (tab === shared) shared = undefined;
      throw error;
    } finally {
      if (tab !== shared) await context.close();
    }
  });
}

/** Ends the page and its workers, so that the next link loads it afresh. */
export async function leave(page) {
  await page.waitForSelector("#keeping[data-status=behind]", { state: "detached" });
  await page.goto(`${address}icon.svg`);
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

export async function paste(page, text) {
  if (await page.isHidden("#game-text")) await page.click("#import-box summary");
  await page.fill("#game-text", text);
  await page.click("#read");
}

export function drop(page, name, content) {
  const dropOnBoard = ([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.getElementById("board").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  };
  return page.evaluate(dropOnBoard, [name, [...Buffer.from(content)]]);
}

export async function saved(page, button, encoding = "utf8") {
  // Playwright misses Firefox's downloads, so there the file is taken as it is handed to the browser.
  if (BROWSER === "firefox") {
    await page.evaluate(() => {
      const create = URL.createObjectURL;
      globalThis.savedBytes = new Promise((resolve) => {
        URL.createObjectURL = (blob) => {
          resolve(blob.bytes().then((bytes) => [...bytes]));
          return create(blob);
        };
      });
    });
    await page.click(button);
    return Buffer.from(await page.evaluate(() => globalThis.savedBytes)).toString(encoding);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFile(await download.path(), encoding);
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
