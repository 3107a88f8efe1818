// Takes the picture of the page that the README shows.

import path from "node:path";

import { ROOT, start } from "./browser.js";

const { browser, address } = await start();
const page = await browser.newPage({ viewport: { width: 1200, height: 780 } });
const STUDY = `(;GM[4]SZ[15]RU[renju]GN[A first study];B[hh];W[ig];B[jf];W[ii];B[ih];W[gh];B[jg]C[From which side should White block?]
(;W[hi](;B[ji];W[jh];B[kf])(;B[jh];W[je]))
(;W[kf]C[The other side.];B[hi](;W[gj])(;W[hj])))`;
await page.goto(`${address}#tab=study&level=6`);
await page.waitForSelector("body:not([inert])");
await page.setInputFiles("#file", { name: "study.sgf", mimeType: "text/plain", buffer: Buffer.from(STUDY) });
await page.click("#sheet [data-name=j9]");
await page.waitForFunction(() => Number(document.getElementById("info-depth")?.textContent) >= 12);
await page.screenshot({ path: path.join(ROOT, "docs/images/page.png") });
await browser.close();
