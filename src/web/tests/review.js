import assert from "node:assert/strict";

import { native, ROOT } from "../tools/browser.js";
import { cell, cells, drop, linked, open, pageTest, paste, play, saved, sees } from "./harness.js";

pageTest("a pasted game gets its marks and graph, and is saved as the command line writes it", async (page) => {
  const moves = "b2 b3 a3 c1 c3 a1 b1";
  await open(page, "#tab=review");
  await paste(page, moves);
  await sees(page, "#judged [data-mark=blunder]", /b3\?\?/);
  await sees(page, "#judged [data-mark=missed-win]", /c3\?#/);
  await sees(page, "#warnings", /names no board: assumed 3x3.*“Board”/);
  const { width } = await page.locator("#graph").boundingBox();
  await page.click("#graph", { position: { x: (2 * width) / 7, y: 20 } });
  await sees(page, "#advice", /2\. O b3blunder100% for XX can now force a win/);
  assert.deepEqual(await cells(page, "data-stone"), ["b3", "b2"]);
  await page.keyboard.press("ArrowRight");
  await sees(page, "#move-count", "3 / 7");
  assert.equal(await saved(page, "#save-sgf"), native(["review", moves, "--format", "sgf"], "dev"));
});

pageTest("a dropped file's words stay text, and outlive a reload", async (page) => {
  const name = "<img src=x onerror=alert(1)>";
  const sgf = `(;GM[4]SZ[3]PB[${name}];B[bb]C[<script>é</script>];W[];B[cc])`;
  await open(page, "#tab=review");
  await drop(page, "<b>.sgf", Buffer.from(`\ufeff${sgf}`, "utf16le"));
  await sees(page, "#players", `${name} (X) against O`);
  await page.waitForSelector("#keeping[data-status=kept]", { state: "attached" });
  await page.reload();
  await sees(page, "#judged button", /2pass/);
  await page.click("#judged button");
  await sees(page, "#advice p", "<script>é</script>");
  assert.equal(await page.locator("main img, main script").count(), 0);
  assert.ok((await saved(page, "#save-sgf")).includes(`PB[${name}]`));
});

pageTest("a board is read from a grid or a file, and a bad text changes nothing", async (page) => {
  await open(page, "#tab=review");
  await page.selectOption("[name=to_move]", "o");
  await paste(page, "o | x | o\nx |   |  \nx | o |  ");
  await sees(page, "#review-conclusion", /O can force a win from here: c1/);
  await paste(page, "(;GM[4]SZ[15];W[hh];B[hh])");
  await sees(page, "#error-text", /h8 is taken/);
  assert.equal((await cells(page, "data-stone")).length, 6);
  await page.selectOption("[name=to_move]", "");
  await page.setInputFiles("#file", `${ROOT}/tests/data/inputs/game.psq`);
  await page.waitForSelector(`${cell("h8")}[data-stone]`);
  await sees(page, "#judged button", /^4/);
});

pageTest("what was said about one input, and its warnings, do not pass to the next", async (page) => {
  await open(page, "#tab=review");
  await page.fill("[name=board]", "4x4x3");
  await page.selectOption("[name=rule]", "standard");
  await drop(page, "first.txt", "b2 a1");
  await sees(page, "#conditions", "4×4 · 3 in a row · standard");
  await drop(page, "second.txt", "b2 a1 c3");
  await sees(page, "#conditions", "3×3 · 3 in a row · freestyle");
  await sees(page, "#warnings", /assumed 3x3/);
  await drop(page, "third.sgf", "(;GM[4]SZ[15];B[hh];W[hh])");
  await sees(page, "#error-text", /h8 is taken/);
  assert.equal(await page.textContent("#warnings"), "");
});

pageTest("a review follows a game that is played on, and stays while its better lines are tried", async (page) => {
  await open(page, "#tab=review");
  await paste(page, "(;GM[4]SZ[3]PB[Ann]PW[Bo]RE[B+R];B[bb]C[centre];W[ba]C[edge])");
  await sees(page, "#judged button", /^2b3/);
  await play(page, "c1");
  await sees(page, "#judged button", /^3c1/);
  await page.click("#undo");
  await sees(page, ".cell", "★");
  const [star] = await cells(page, "data-label=win");
  const better = await page.locator(".better").first().locator("button").allTextContents();
  await page.click(cell(star));
  await page.waitForSelector(`${cell(star)}[data-stone=o]`);
  assert.equal(await linked(page, "moves"), `b2 ${better.join(" ")}`);
  await page.click(".better button:nth-child(3)");
  await sees(page, "#move-count", `4 / ${1 + better.length}`);
  await page.click("#first");
  await play(page, "a2");
  await sees(page, "#judged", /^1b22b3\?\?3c1/);
  assert.match(await saved(page, "#save-sgf"), /PB\[Ann\]PW\[Bo\]RE\[B\+R\].*centre.*edge.*\(;B\[ab\]/s);
  await page.click("#review-line");
  await sees(page, "#judged", "1a2");
  const other = await saved(page, "#save-sgf");
  assert.match(other, /PB\[Ann\].*B\[ab\].*centre.*edge/s);
  assert.doesNotMatch(other, /B\+R/);
});

pageTest("a given opening gets no marks, and a saved SGF keeps a record's variations and properties", async (page) => {
  const file = `${ROOT}/tests/data/match-v1.jsonl`;
  await open(page, "#tab=review");
  await page.setInputFiles("#file", file);
  await sees(page, "#review-conclusion", /The first move was given/);
  assert.equal(await saved(page, "#save-sgf"), native(["review", file, "--game", "1", "--format", "sgf"], "dev"));
  const study = "(;GM[4]SZ[3]DT[1999];B[bb]LB[aa:A](;W[aa])(;W[ab]C[edge]))";
  await paste(page, study);
  await sees(page, "#move-count", "2 / 2");
  const sgf = await saved(page, "#save-sgf");
  assert.match(sgf, /DT\[1999\].*LB\[aa:A\].*W\[ab\]C\[edge\]/s);
  assert.equal(sgf, native(["review", study, "--format", "sgf"], "dev"));
});
