// Measures the page in a headless browser, and fails if it misses a target. Arguments name the measures to take.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { BROWSER, connect, FOLDER, library, native, start } from "./browser.js";

const RUNS = { load: 10, bench: 7, stop: 40, open: 5, step: 100 };
const LIBRARY = 100_000;
const SETTLING = 1500;
const GOMOKU = "#start=15x15&moves=h8+h9&level=6&time=60000";

const { browser, address } = await start();
let isAnyMissed = false;

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * @param {string} measure
 * @param {string} target
 * @param {string} found
 * @param {boolean} isMet
 */
function row(measure, target, found, isMet) {
  isAnyMissed ||= !isMet;
  console.log(`| ${measure} | ${target} | ${found}${isMet ? "" : " (missed)"} |`);
}

/**
 * @param {string} measure
 * @param {number} target for the worst run
 * @param {number[]} times
 */
function timeRow(measure, target, times) {
  const worst = Math.max(...times);
  const found = `median ${median(times).toFixed(0)} ms, worst ${worst.toFixed(0)} ms of ${times.length}`;
  row(measure, `${target} ms`, found, worst < target);
}

function size() {
  const sizes = readdirSync(FOLDER).map((name) => gzipSync(readFileSync(path.join(FOLDER, name))).length);
  const megabytes = sizes.reduce((sum, bytes) => sum + bytes) / 1e6;
  row("All files, gzipped", "5 MB", `${megabytes.toFixed(2)} MB`, megabytes < 5);
}

/** Each run has a fresh profile, so nothing is cached. */
async function load() {
  const times = [];
  for (let run = 0; run < RUNS.load; run++) {
    const page = await browser.newPage();
    await page.addInitScript(() => {
      new MutationObserver(() => performance.mark("playable")).observe(document, {
        subtree: true,
        attributeFilter: ["inert"],
      });
    });
    // A new window starts processes of its own, which are no part of loading a page.
    await page.waitForTimeout(SETTLING);
    await page.goto(address);
    const mark = await page.waitForFunction(() => performance.getEntriesByName("playable")[0]?.startTime);
    times.push(await mark.jsonValue());
    await page.close();
  }
  timeRow("From navigation until the board takes a move", 1000, times);
}

/** The two take turns, so that both meet the same load. The first run in the browser includes its compiling. */
async function speed() {
  const page = await browser.newPage();
  await page.goto(`${address}icon.svg`);
  await page.evaluate(connect);
  /** @type {number[][][]} nodes and speed, for each side and run */
  const [own, theirs] = [[], []];
  /** @param {string[]} lines */
  const totals = (lines) => (lines.at(-1)?.match(/\d+/g) ?? []).map(Number);
  for (let run = 0; run < RUNS.bench; run++) {
    theirs.push(totals(native(["bench"], "release").trim().split("\n")));
    own.push(totals(await page.evaluate("client({ ask: 'bench' })")));
  }
  const [ownSpeed, theirSpeed] = [own, theirs].map((runs) => median(runs.map(([, nps]) => nps)));
  const speeds = [ownSpeed, theirSpeed].map((nps) => (nps / 1e6).toFixed(2)).join(" against ");
  const ratio = ownSpeed / theirSpeed;
  row("`bench`: speed against native", "50%", `${(100 * ratio).toFixed(0)}%: ${speeds} million nodes/s`, ratio >= 0.5);
  const isSame = own.every(([nodes]) => nodes === theirs[0][0]);
  row("`bench`: node count", "as native", isSame ? "the same" : `${own[0][0]}, not ${theirs[0][0]}`, isSame);
  await page.close();
}

/** From a click on Stop, at any moment of a search, until its stone is on the board. Every search follows a stop. */
async function stop() {
  const page = await browser.newPage();
  await page.waitForTimeout(SETTLING);
  await page.goto(`${address}${GOMOKU}&you=both&analysis=off`);
  await page.waitForSelector("body:not([inert])");
  await page.evaluate(() => {
    new PerformanceObserver((list) => {
      list.getEntries().forEach(({ duration }) => performance.mark("long", { detail: duration }));
    }).observe({ type: "longtask" });
  });
  const times = [];
  for (let run = 0; run < RUNS.stop; run++) {
    await page.click("#think");
    await page.waitForTimeout((run * 37) % 500);
    times.push(await page.evaluate(timeStop));
    await page.click("#undo");
    await page.waitForSelector("#redo:not([aria-disabled])");
  }
  timeRow("From Stop until its move is on the board, 15x15", 100, times);
  const stalls = await page.evaluate(() =>
    performance.getEntriesByName("long").map((mark) => /** @type {PerformanceMark} */ (mark).detail),
  );
  const longest = Math.max(0, ...stalls);
  // Firefox does not report long tasks.
  if (BROWSER === "chromium")
    row("The page's longest task meanwhile", "100 ms", longest ? `${longest} ms` : "under 50 ms", longest < 100);
  await page.close();
}

/** A library, while the engine analyses each position as it usually does. */
async function study() {
  const page = await browser.newPage({ viewport: { width: 1200, height: 780 } });
  await page.goto(`${address}#tab=study`);
  await page.waitForSelector("body:not([inert])");
  /** @type {Record<string, number[]>} */
  const times = { open: [], step: [], edit: [] };
  /** @type {(work: () => Promise<unknown>) => Promise<number>} */
  const timed = async (work) => {
    await page.evaluate(watchTree);
    await work();
    return page.evaluate("treeTime");
  };
  const isKept = () => page.waitForSelector("#keeping[data-status=kept]");
  for (let run = 0; run < RUNS.open; run++) {
    const file = { name: "large.lib", mimeType: "application/octet-stream", buffer: library(LIBRARY) };
    await page.click("#new-game");
    await page.waitForSelector("#sheet [aria-current][data-name=start]");
    times.open.push(await timed(() => page.setInputFiles("#file", file)));
    await isKept();
    times.edit.push(await timed(() => page.click("[data-cell=b2]")));
    await isKept();
  }
  await page.keyboard.press("Home");
  await page.waitForSelector("#sheet [aria-current][data-name=start]");
  const keys = ["Right", "Right", "Down", "Right", "Down", "Up", "Left", "Up", "Left", "Left"];
  for (let run = 0; run < RUNS.step; run++) {
    times.step.push(await timed(() => page.keyboard.press(`Arrow${keys[run % keys.length]}`)));
  }
  timeRow("Opening a library of 100,000 moves", 1000, times.open);
  timeRow("A step in it, or a change of variation", 100, times.step);
  timeRow("Adding a move to it", 200, times.edit);
  await page.close();
}

/** Times the next key, click or file, until the frame in which the tree shows another move as the current one. */
function watchTree() {
  const current = () => document.querySelector("#sheet [aria-current]")?.getAttribute("aria-label");
  const [before, done] = [current(), new AbortController()];
  let start = 0;
  for (const type of ["keydown", "click", "change"]) {
    addEventListener(type, () => (start ||= performance.now()), { capture: true, signal: done.signal });
  }
  const treeTime = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!current() || current() === before) return;
      observer.disconnect();
      done.abort();
      requestAnimationFrame(() => resolve(performance.now() - start));
    });
    observer.observe(document, { subtree: true, childList: true });
  });
  Object.assign(globalThis, { treeTime });
}

/** @returns {Promise<number>} */
function timeStop() {
  const start = performance.now();
  document.getElementById("stop")?.click();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (document.querySelectorAll("[data-stone]").length < 3) return;
      observer.disconnect();
      resolve(performance.now() - start);
    });
    observer.observe(document, { subtree: true, attributeFilter: ["data-stone"] });
  });
}

console.log(`${BROWSER} ${browser.version()}\n\n| Measure | Target | Found |\n|---|---|---|`);
try {
  for (const measure of [size, load, speed, stop, study]) {
    if (process.argv.length === 2 || process.argv.includes(measure.name)) await measure();
  }
} finally {
  await browser.close();
}
process.exitCode = Number(isAnyMissed);
