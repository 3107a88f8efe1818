import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { library, native, ROOT } from "../tools/browser.js";
import { cell, cells, drop, linked, open, pageTest, paste, play, saved, sees } from "./harness.js";

const node = (name) => `#sheet [data-name=${name}]`;
const isAt = (page, name) => page.waitForSelector(`${node(name)}[aria-current]`);
const isKept = (page) => page.waitForSelector("#keeping[data-status=kept]", { state: "attached" });
const converted = (...words) => native(["convert", ...words, "--format", "sgf"], "dev");

async function comment(page, text) {
  await page.fill("#comment", text);
  await page.waitForSelector("#sheet [aria-current][data-comment]");
}

pageTest("another move makes a variation, which can be walked, promoted, deleted and brought back", async (page) => {
  const record =
    "(;GM[4]SZ[3]PB[Ann]RE[B+R]DT[1999];B[bb]LB[aa:<i>]ZZ[odd](;W[aa]C[corner];C[aside];B[cc])(;W[ab]C[edge]))";
  await open(page, "#tab=study&analysis=off");
  await paste(page, record);
  await isAt(page, "c1");
  await page.click(node("a3"));
  await sees(page, "#remarks", "aside");
  assert.equal(await page.inputValue("#comment"), "corner");
  await page.keyboard.press("ArrowDown");
  await isAt(page, "a2");
  await page.keyboard.press("ArrowLeft");
  await sees(page, `${cell("a3")} .note`, "<i>");
  assert.deepEqual(await cells(page, "data-next"), ["a3", "a2"]);
  assert.equal(await saved(page, "#save-study"), converted(record));

  await play(page, "c3", "b1");
  await comment(page, "<b>mine]</b> 花月");
  const grown = record.replace(/\)$/, "(;W[ca];B[bc]C[<b>mine\\]</b> 花月]))");
  assert.equal(await saved(page, "#save-study"), converted(grown));
  assert.equal(await linked(page, "moves"), "b2 c3 b1");
  await page.click("#promote");
  await sees(page, "#take-back", "Undo promotion");
  assert.match(await saved(page, "#save-study"), /mine.*corner.*edge/s);
  await page.click(node("a3"));
  await page.click("#delete");
  await page.waitForSelector(node("a3"), { state: "detached" });
  assert.doesNotMatch(await saved(page, "#save-study"), /corner|aside/);
  // What is done in between outlasts the way back.
  await comment(page, "later");
  await page.click("#take-back");
  await sees(page, "#take-back", "Undo promotion");
  await page.click("#take-back");
  await page.waitForSelector("#take-back", { state: "hidden" });
  assert.equal(await saved(page, "#save-study"), converted(grown.replace("ZZ[odd]", "ZZ[odd]C[later]")));
  assert.equal(await page.locator("main i:not(:empty), main b:not(:empty):not([id])").count(), 0);

  // A file that is too much for the worker's memory ends it.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (message.command?.do === "read") this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" }));
      else post.call(this, message);
    };
  });
  await paste(page, "a1");
  await sees(page, "#error-text", "the engine has failed: out of memory");

  await page.selectOption("[data-setting=rule]", "standard");
  await sees(page, "#conditions", /standard/);
  assert.match(await saved(page, "#save-study"), /RU\[standard\].*later.*corner.*edge.*mine/s);
  await page.fill("#comment", "\ufffd");
  await sees(page, "#error-text", /a comment cannot hold/);
  const size = () => page.locator(`${cell("b2")} .piece`).evaluate((piece) => getComputedStyle(piece).fontSize);
  assert.notEqual(await size(), "0px");
  await page.getByLabel("Numbers").uncheck();
  await page.waitForSelector("#stage[data-numbers=off]");
  assert.equal(await size(), "0px");
});

pageTest("a puzzle is set up and proven, and an engine's line is clicked into the tree", async (page) => {
  await open(page, "#tab=study&start=4x4x3&analysis=off");
  await page.click("#puzzle");
  await play(page, "b2");
  await page.selectOption("#setup-side", "o");
  await page.click("#prove");
  await page.waitForSelector("#sheet [aria-current][data-comment]");
  assert.equal(await page.inputValue("#comment"), "Proven: X wins, whatever O plays.");
  assert.match(await saved(page, "#save-study"), /AB\[bc\]PL\[W\].*\(;W.*\(;W/s);
  await page.click("#last");
  await sees(page, "#status", "X wins");

  await page.getByRole("button", { name: "Gomoku" }).click();
  await sees(page, "#conditions", /^15×15/);
  await play(page, "h8", "h9");
  await page.click("#prove");
  await sees(page, "#proof", /^Proving/);
  await page.click("#prove");
  await sees(page, "#proof", "Stopped, with nothing proven.");
  await play(page, "k11");
  await page.getByLabel("Analyse").check();
  await page.waitForSelector("#lines li:first-child button:nth-child(3)");
  await page.click("#stop");
  await page.waitForSelector("#stage[data-activity=idle]");
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const line = await page.locator("#lines li:first-child button").allTextContents();
  await page.click("#lines li:first-child button:nth-child(2)");
  await sees(page, "#move-count", `5 / ${3 + line.length}`);
  await page.keyboard.press("ArrowRight");
  await isAt(page, line[2]);
  assert.equal(await linked(page, "moves"), ["h8 h9 k11", ...line].join(" "));
});

pageTest(
  "files open as bytes, in their character set, and are saved as the command line converts them",
  async (page) => {
    await open(page, "#analysis=off");
    const opens = async (name, content) => {
      await drop(page, name, content);
      await sees(page, "#study-title", name);
    };
    await opens("gbk.sgf", Buffer.from("(;GM[4]SZ[15]DT[1999];B[hh]C[\xbb\xa8\xd4\xc2])", "latin1"));
    await sees(page, "#warnings", /were left out.*“Character set”/);
    await page.fill("[name=encoding]", "klingon");
    await page.click("#read");
    await sees(page, "#error-text", /'klingon' is not a character set/);
    await page.fill("[name=encoding]", "gbk");
    await page.click("#read");
    await page.waitForFunction(() => document.getElementById("comment").value === "花月");
    const lib = await saved(page, "#save-lib", "latin1");
    assert.ok(lib.startsWith("\xffRenLib") && lib.includes("\xbb\xa8\xd4\xc2"));
    await sees(page, "#left-out", /^\.lib has no place for these.*DT/);
    await page.fill("#lib-encoding", "windows-1251");
    await page.click("#save-lib");
    await sees(page, "#error-text", /cannot be written in windows-1251.*“Character set of .lib”/);

    await opens("two.sgf", "(;GM[4]SZ[3];B[bb]C[a])(;GM[4]SZ[4]PB[Ann]PW[Bo];B[aa];W[bb])");
    await page.selectOption("#games", { label: "2. Ann – Bo (2 moves)" });
    await sees(page, "#conditions", /^4×4/);
    for (const name of ["library.lib", "game.pos", "base.bdt", "ccgc.txt", "trail-byte.sgf"]) {
      const file = `${ROOT}/tests/data/records/${name}`;
      await drop(page, name, readFileSync(file));
      await page.waitForFunction(() => document.getElementById("read").textContent === "Open");
      assert.equal(await saved(page, "#save-study"), converted(file, "--game", "1"), name);
    }

    await opens("large.lib", library(20_000));
    await isAt(page, (await linked(page, "moves")).split(" ").at(-1));
    assert.ok((await page.locator("#sheet button").count()) < 200);
    await page.locator("#variations").evaluate((frame) => frame.scrollTo(0, frame.scrollHeight));
    await page.waitForSelector("#sheet [data-folded]");
    await page.locator("#sheet [data-first][aria-label^='1 ']").last().click();
    await sees(page, "#move-count", /^1 \//);
  },
  { differs: true },
);

pageTest(
  "a study outlives a reload, a new game, a link and a second tab",
  async (page) => {
    await open(page, "#tab=study&analysis=off&moves=b2+a1&at=1");
    await play(page, "c3");
    await comment(page, "first");
    await isKept(page);
    const sgf = await saved(page, "#save-study");
    await page.reload();
    await isAt(page, "c3");
    await page.click("#new-game");
    await sees(page, "#move-count", "0 / 0");
    await open(page, "#tab=study&analysis=off&moves=a2");
    await isAt(page, "a2");
    await page.goBack();
    await sees(page, "#move-count", "0 / 0");
    await page.goBack();
    await isAt(page, "c3");
    assert.equal(await saved(page, "#save-study"), sgf);

    const other = await page.context().newPage();
    await open(other, "#tab=study&analysis=off");
    await other.click("#kept-box summary");
    await other.click("#kept .open");
    await isAt(other, "a1");
    await comment(other, "second");
    await isKept(other);
    await other.close();
    await page.fill("#comment", "third");
    await sees(page, "#warnings", /Another tab has changed this study/);
    assert.match(await saved(page, "#save-study"), /third/);
    await page.click("#kept-box summary");
    await page.click("#kept .open:not([aria-current])");
    await isAt(page, "a1");
    assert.match(await saved(page, "#save-study"), /second.*first/s);

    await page.evaluate(async () => {
      const request = indexedDB.open("inarow");
      await new Promise((resolve) => (request.onsuccess = resolve));
      const cards = request.result.transaction("cards", "readwrite").objectStore("cards");
      cards.getAll().onsuccess = ({ target }) =>
        target.result.forEach((card) => cards.put({ ...card, version: 2 }, card.id));
    });
    await page.click("#kept .open:not([aria-current])");
    await sees(page, "#error-text", /kept in version 2, and needs a newer page/);
    await page.click("#kept .remove:visible");
    await page.getByRole("button", { name: "For good?" }).click();
    await page.waitForFunction(() => document.querySelectorAll("#kept li").length === 1);

    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await page.fill("#comment", "fourth");
    await sees(page, "#warnings", /storage is full.*Save it as SGF/);
    await page.click("#new-game");
    await sees(page, "#move-count", "0 / 0");
    await page.goBack();
    await isAt(page, "a1");
    assert.equal(await page.inputValue("#comment"), "fourth");
  },
  { differs: true, own: {} },
);
