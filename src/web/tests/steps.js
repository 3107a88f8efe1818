import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { native, ROOT } from "../tools/browser.js";
import { areInView, enter, leave, linked, open, pageTest, PHONE, saved, sees } from "./harness.js";

const SUBJECT = "[data-setting=subject]";
const names = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((each) => each.dataset.name));

pageTest("the worked exercises are one click away, and say what the command line says", async (page) => {
  await open(page, "#tab=steps&moves=b2+a1");
  const exercises = { "Exercise 1": ["oxo/x../xo. o", "--search", "minimax"], "Exercise 2": ["oxo/x.x/.o. o"] };
  for (const [name, words] of Object.entries(exercises)) {
    const { steps, conclusion } = JSON.parse(native(["explain", ...words, "--format", "json"], "dev"));
    await page.getByRole("button", { name }).click();
    await sees(page, "#step-count", `1 / ${steps.length}`);
    for (const { text, path } of steps) {
      assert.equal(await page.textContent("#sentence"), text);
      assert.deepEqual(await names(page, ".node[aria-current]"), [path.at(-1) ?? "root"]);
      await page.keyboard.press("ArrowRight");
    }
    await sees(page, "#walk-conclusion", conclusion.join(" "));
  }
  assert.deepEqual(await names(page, ".node[data-state=pruned]"), ["a1", "c1"]);
  assert.match(page.url(), /moves=b2\+a1/);
});

pageTest("a tree of numbers is cut off, stepped back, reloaded and saved", async (page) => {
  await open(page, "#tab=steps");
  await page.getByRole("button", { name: "Tree of numbers" }).click();
  await sees(page, "#walk-title", /tree of numbers/);
  await page.click("#step-cut");
  await sees(page, "#sentence", /^cut-off, α = 3 ≥ β = 2: MIN gets at most 2 here/);
  await sees(page, "[data-role=min] mark", /if α ≥ β: return v/);
  assert.deepEqual(await page.locator("#steps-panel dd").allTextContents(), ["≤ 2", "3", "2", "7"]);
  assert.deepEqual(await names(page, ".node[data-state=pruned]"), ["I", "J"]);
  await page.click("#step-back");
  await page.reload();
  await sees(page, "#sentence", "v = min(∞, 2) = 2, β = min(∞, 2) = 2");
  assert.deepEqual(await names(page, ".node[data-state=pruned]"), []);
  const picture = readFileSync(`${ROOT}/docs/images/exercise-numbers.svg`, "utf8");
  assert.equal(await saved(page, "#save-tree"), picture);
  await enter(page, SUBJECT, "[[1,2],[<i>]]");
  await sees(page, "#refusal", /<i>/);
});

pageTest("a large search is folded, and one too large is refused", async (page) => {
  await open(page, "#tab=steps");
  await sees(page, "#walk-setting", /Finished branches are folded/);
  await page.click("#step-over");
  await sees(page, "#sentence", "v = max(-∞, 0) = 0, α = max(-1, 0) = 0");
  await page.click("#step-last");
  await sees(page, "#walk-conclusion", /value 0, 16811 nodes visited \(minimax visits 549946\)/);
  await enter(page, SUBJECT, "4x4");
  await sees(page, "#walk-title", /to depth 2/);
  await enter(page, "[data-setting=depth]", "16");
  await sees(page, "#refusal", /more than 2000000 nodes: set a smaller “Depth”/);
});

pageTest("what is shown, saved and linked is what is typed, with no Enter", async (page) => {
  const tree = "[[7,8],[1,9]]";
  await open(page, "#tab=steps&subject=[[3,12],[2,4]]&step=5");
  await sees(page, "#step-count", /^5 \//);
  await page.fill(SUBJECT, tree);
  assert.equal(await saved(page, "#save-tree"), native(["explain", "--tree", tree, "--format", "svg"], "dev"));
  await sees(page, "#step-count", /^1 \//);
  await page.click("#step-next");
  await page.press(SUBJECT, "End");
  await page.press(SUBJECT, "Backspace");
  await sees(page, "#refusal", /a bracket is still open/);
  assert.deepEqual(await page.locator("#tree, #sentence, #step-count, #step-v").allTextContents(), ["", "", "", ""]);
  assert.equal(await page.getAttribute("#save-tree", "aria-disabled"), "true");
  await page.click("#step-next", { force: true });
  assert.deepEqual([await linked(page, "subject"), await linked(page, "step")], [tree.slice(0, -1), null]);
  await page.getByRole("button", { name: "Exercise 2" }).click();
  await sees(page, "#sentence", /^root: MAX/);
  await page.goBack();
  await sees(page, "#refusal", /a bracket is still open/);
});

pageTest("a typed position is searched under the game's rule", async (page) => {
  // X would make six in a row at d1: a win in freestyle, and a foul in renju.
  const position = "7 7 5 oo1o1oo/7/7/7/7/7/xxx1xx1 x";
  await open(page, "#tab=steps&start=15x15&depth=1&step=999&subject=" + position.replaceAll(" ", "+"));
  await sees(page, "#walk-conclusion", /^Best move d1/);
  await page.goto(page.url().replace("#", "#rule=renju&"));
  await sees(page, "#walk-setting", /The rule is renju/);
  await sees(page, "#walk-conclusion", /^Best move (?!d1)/);
  await page.getByRole("button", { name: "Exercise 1" }).click();
  await sees(page, "#walk-warnings", /searched as freestyle: renju needs K = 5/);
  await sees(page, "#sentence", /^root: MAX/);
});

pageTest("a grid and a tree with comments are read line by line, and an assumed side is named", async (page) => {
  await open(page, "#tab=steps");
  await page.fill(SUBJECT, "o | x | o\nx |   | x\n  | o |\n");
  await sees(page, "#walk-setting", /^X to move \(assumed.*“To move”/);
  await page.selectOption("[data-setting=side]", "o");
  await sees(page, "#walk-setting", /^O to move \(as given\)/);
  assert.equal(await saved(page, "#save-tree"), readFileSync(`${ROOT}/docs/images/exercise-2.svg`, "utf8"));
  await page.fill(SUBJECT, "[['o','x','o'],['x','','x'],['','o','']]");
  await sees(page, "#step-count", "1 / 14");
  const tree = "# x marks the spot\n[[3, 12], # left\n [2, 4]]";
  await page.fill(SUBJECT, tree);
  await sees(page, "#walk-title", /tree of numbers/);
  await page.reload();
  await sees(page, "#walk-title", /tree of numbers/);
  assert.equal(await page.inputValue(SUBJECT), tree);
});

pageTest(
  "only a node that skips a move is marked as cut, and the saved picture has the page's colours",
  async (page) => {
    await open(page, "#tab=steps&subject=oxo/x.x/.o.+o");
    await sees(page, "#sentence", /^root: MAX/);
    await page.click("#step-cut");
    await sees(page, "#sentence", /skipped a1, c1/);
    assert.deepEqual(await names(page, ".node:has(.cut)"), ["root"]);
    const picture = await saved(page, "#save-tree");
    assert.equal(picture.match(/cut: /g).length, 1);
    for (const side of ["x", "o"]) {
      const colour = new RegExp(`--${side}: (#\\w+)`).exec(readFileSync(`${ROOT}/src/web/page/page.css`, "utf8"))[1];
      assert.match(picture, new RegExp(`fill="${colour}"[^>]*>\\s*${side.toUpperCase()} to move`));
    }
  },
);

pageTest("the last picture of a folded search shows the best line", async (page) => {
  await open(page, "#tab=steps&step=999999");
  await sees(page, "#walk-conclusion", /^Best move a3/);
  assert.deepEqual((await names(page, ".node[data-best]")).slice(0, 3), ["root", "a3", "b2"]);
});

pageTest("a search of a large board shows more than its root", async (page) => {
  const rows = { "start=10x10": 3, "start=15x15": 3, "start=15x15&moves=h8+h9+i9": 2, "start=15x15&search=minimax": 2 };
  for (const [link, count] of Object.entries(rows)) {
    await leave(page);
    await open(page, `#tab=steps&step=999999&${link}`);
    await sees(page, "#walk-conclusion", /^Best move/);
    assert.equal(await page.locator(".node[data-best]").count(), count, link);
  }
});

pageTest(
  "on a phone, the tree, the buttons and the sentence are seen together",
  async (page) => {
    await open(page, "#tab=steps&subject=oxo/x.x/.o.+o&step=13");
    await sees(page, "#step-count", "13 / 14");
    await areInView(page, "#tree", "#walk .toolbar", "#sentence");
    await page.click("#step-next");
    await sees(page, "#sentence", /skipped a1, c1/);
    await areInView(page, "#tree", "#walk .toolbar", "#sentence");
  },
  PHONE,
);
