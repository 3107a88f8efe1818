import assert from "node:assert/strict";

import { cell, cells, enter, linked, open, pageTest, paste, play, saved, sees } from "./harness.js";

const choose = (page, word) => page.click(`#choices [value=${word}]`);

pageTest("an opening rule prompts for each choice, shows its offers, and keeps its record", async (page) => {
  await open(page, "#you=both&analysis=off");
  await page.selectOption("#opening", "soosyrv-8");
  await sees(page, "#conditions", "15×15 · 5 in a row · renju · soosyrv-8");
  await page.click(cell("a1"));
  await sees(page, "#error-text", /^a1 is not allowed here under soosyrv-8: expected player 1 to place stone 1/);
  await play(page, "h8");
  await sees(page, "#prompt-text", "Place stone 2, an o, in the central 3x3 (g7 to i9).");
  assert.equal((await cells(page, "data-barred")).length, 225 - 9);
  await play(page, "h9", "h10");
  await choose(page, "swap");
  await sees(page, "#status", "The turn of player 1, as O");
  await play(page, "h7");
  await choose(page, "offer3");
  await sees(page, "#move-count", "6 / 6");
  await page.click("#undo");
  await choose(page, "offer2");
  await choose(page, "keep");
  await sees(page, "#prompt-text", "Offer fifth move 1 of 2.");
  await page.click(cell("g9"));
  await sees(page, `${cell("g9")}[data-offer]`, "1");
  await page.click(cell("i9"));
  await sees(page, "#error-text", /^i9 is symmetric to the offer g9/);
  await page.click(cell("j8"));
  await sees(page, "#prompt-text", /^Choose x's fifth move from the offers: g9 j8/);
  assert.deepEqual(await cells(page, "data-offer"), ["g9", "j8"]);
  await play(page, "j8", "a1");
  const moves = "h8 h9 h10 swap h7 offer2 keep g9 j8 j8 a1";
  assert.deepEqual([await linked(page, "moves"), await cells(page, "data-offer")], [moves, []]);

  // In Study, any stone of it can be varied.
  await page.click("#study-tab");
  await page.click("#sheet [data-name=h10]");
  await sees(page, "#move-count", "3 / 6");
  await play(page, "b2");
  assert.match(await saved(page, "#save-study"), /OR\[soosyrv-8\].*\[offer2\].*W\[ao\].*W\[bn\]/s);
  await page.click("#sheet [data-name=h7]");
  await page.click("#play-tab");
  await choose(page, "offer1");
  await sees(page, "#warnings", /this is a new game/);
  await page.goBack();
  await sees(page, "#move-count", "5 / 11");
  await page.click("#console-tab");
  await enter(page, "#command", "move offer2 keep g9 j8 j8 b1");
  await page.waitForSelector(`${cell("b1")}[data-stone=o]`);
  await page.click("#study-tab");
  assert.match(await saved(page, "#save-study"), /W\[ao\].*W\[bo\].*W\[bn\]/s);

  await page.click("#import-box summary");
  await page.selectOption("[name=opening]", "pro");
  await paste(page, "h8 h9 k8");
  await sees(page, "#conditions", "15×15 · 5 in a row · standard · pro");

  await open(page, "#start=15x15&rule=standard&opening=swap2&you=o&time=100");
  await sees(page, "#prompt-text", /^Choose: swap to take x/);
  assert.equal((await cells(page, "data-stone")).length, 3);
  await sees(page, "#lines li", /^\d+%(swap|keep|add)/);
  await choose(page, "swap");
  await sees(page, "#status", "Your move, as X");
  await sees(page, "#move-count", "5 / 5");
  await page.click("#undo");
  await sees(page, "#status", "Your turn, as O");
});
