// Serves the built page on localhost, with no special headers, and starts a headless browser: Chromium, or that of `$TEST_BROWSER`.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

import { chromium, firefox } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../../..");
export const BROWSER = process.env.TEST_BROWSER ?? "chromium";
export const FOLDER = process.env.PAGE ?? path.join(ROOT, "target/web/page");

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @param {string[]} names */
function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the path: install it, or set ${names[0].toUpperCase()}`);
  return found;
}

/** @param {string} name */
function launch(name) {
  if (name === "chromium") {
    const executablePath = process.env.CHROMIUM ?? findProgram("chromium");
    return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  }
  if (name !== "firefox") throw new Error(`TEST_BROWSER cannot be '${name}': expected chromium or firefox`);
  return firefox.launch({
    // A stock Firefox, driven over WebDriver BiDi.
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? findProgram("firefox", "firefox-esr"),
    firefoxUserPrefs: {
      // So that the tests also run where a search cannot pause.
      "javascript.options.wasm_js_promise_integration": false,
      // Dark for all tests, since BiDi cannot ask for that in one.
      "layout.css.prefers-color-scheme.content-override": 0,
    },
  });
}

export async function start() {
  if (!existsSync(path.join(FOLDER, "index.html"))) throw new Error(`no page is built: run scripts/web.sh ${FOLDER}`);
  const server = createServer(async ({ url = "" }, response) => {
    // Chromium asks for this when it shows a file that is no page.
    if (url === "/favicon.ico") return void response.writeHead(204).end();
    const name = url.endsWith("/") ? "index.html" : path.basename(url);
    const body = await readFile(path.join(FOLDER, name)).catch(() => undefined);
    // The folders without/NAME/ and untyped/ stand for faulty hosts.
    if (!body || !url.startsWith("/inarow/") || url.includes(`/without/${name}/`)) {
      return void response.writeHead(404).end();
    }
    const type = url.endsWith("/untyped/inarow_bg.wasm") ? undefined : TYPES[path.extname(name)];
    response.writeHead(200, { "content-type": type ?? "text/plain" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await launch(BROWSER);
  // A folder, as on most static hosts, so that no absolute path can work by chance.
  return { browser, address: `http://127.0.0.1:${port}/inarow/` };
}

/**
 * The lines that the native program prints: `$INAROW`, or else a build of this checkout.
 * @param {string[]} words
 * @param {"dev" | "release"} profile
 */
export function native(words, profile) {
  const cargo = ["cargo", "run", "--quiet", "--profile", profile, "--"];
  const [program, ...first] = process.env.INAROW ? [process.env.INAROW] : cargo;
  return execFileSync(program, [...first, ...words], { cwd: ROOT, encoding: "utf8" });
}

/**
 * Runs in a page, and gives it `client`: a bare worker, as another front end would use it.
 */
export function connect() {
  const worker = new Worker("worker.js");
  /** @type {any[]} */
  const unread = [];
  let wake = () => {};
  worker.onmessage = worker.onerror = (/** @type {any} */ event) => {
    unread.push(event.data ?? new Error(event.message));
    wake();
  };
  /** @param {string | {ask: string} | undefined} message @param {string} [start] of the last line to wait for */
  const client = async (message, start) => {
    if (message !== undefined) worker.postMessage(message);
    const heard = [];
    while (typeof message !== "string" || start) {
      while (unread.length === 0) await new Promise((resolve) => (wake = () => resolve(null)));
      const next = unread.shift();
      if (next instanceof Error || next.error) throw new Error(next.message ?? next.error);
      if (next.json) return JSON.parse(next.json);
      heard.push(next);
      if (start && next.startsWith(start)) break;
    }
    return heard;
  };
  Object.assign(globalThis, { client });
}

/**
 * A RenLib library of so many moves, with a comment on each tenth. It forks at every move of its lines.
 * @param {number} size
 */
export function library(size) {
  const bytes = [...Buffer.from("\xffRenLib\xff\x03\x04", "latin1"), ...Array(10).fill(0xff)];
  const [HAS_SIBLING, IS_LEAF, HAS_COMMENT] = [0x80, 0x40, 0x08];
  // On every other row and column, no stones make a line.
  const points = Array.from({ length: 64 }, (_, index) => 32 * (index >> 3) + 2 * (index % 8) + 1);
  let count = 0;
  /** @type {(nodes: number, free: number[]) => void} */
  const grow = (nodes, free) => {
    const forks = Math.min(nodes, free.length > 61 ? 12 : 3);
    // The first variation is the largest, and so the longest.
    const others = Math.max(1, Math.floor(nodes / (2 * forks)));
    for (let fork = 0; fork < forks; fork++) {
      const below = (fork === 0 ? nodes - others * (forks - 1) : others) - 1;
      const [point, isSaid] = [free[(fork + free.length * free.length * 5 + 20) % free.length], ++count % 10 === 0];
      bytes.push(point, (fork < forks - 1 ? HAS_SIBLING : 0) | (below ? 0 : IS_LEAF) | (isSaid ? HAS_COMMENT : 0));
      if (isSaid) bytes.push(...Buffer.from("A good move\0"));
      grow(
        below,
        free.filter((other) => other !== point),
      );
    }
  };
  grow(size, points);
  return Buffer.from(bytes);
}
