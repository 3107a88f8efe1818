import assert from "node:assert/strict";
import { test } from "node:test";

import { parseInfo, percent, winRate } from "../page/info.js";
import {
  address,
  areInView,
  cell,
  cells,
  enter,
  linked,
  open,
  pageTest,
  PHONE,
  play,
  rests,
  sees,
  tap,
} from "./harness.js";

const GOMOKU = "#start=15x15&moves=h8+h9&level=6&time=60000&analysis=off";

pageTest("the engine answers, and undo, redo and a reload lose nothing", async (page) => {
  await open(page, "#level=6&moves=b2+a1");
  await play(page, "a2");
  await page.waitForSelector(`${cell("c2")}[data-stone=o]`);
  await page.click("#undo");
  await sees(page, "#move-count", "2 / 4");
  await page.reload();
  await sees(page, "#move-count", "2 / 4");
  assert.deepEqual(await cells(page, "data-stone"), ["b2", "a1"]);
  assert.equal(await page.inputValue("[data-setting=level]"), "6");
  await page.click("#redo");
  await sees(page, "#move-count", "4 / 4");
  await page.click("#new-game");
  await sees(page, "#move-count", "0 / 0");
  await page.goBack();
  await sees(page, "#move-count", "4 / 4");
});

pageTest("a small board shows each move's exact result, and then the winning line", async (page) => {
  await open(page, "#start=xx./oo./...+x&you=both");
  const results = { c3: "W1", c2: "D", a1: "L1", b1: "L1", c1: "L1" };
  for (const [name, text] of Object.entries(results)) await sees(page, cell(name), text);
  await sees(page, "#rate-x", "100%");
  // A label must not be what is pressed, since it may be replaced before the click is complete.
  await page.hover(cell("c3"));
  await page.waitForSelector(`${cell("c3")}:hover:not(:has(:hover))`);
  await play(page, "c3");
  await sees(page, "#status", "X wins");
  assert.deepEqual(await cells(page, "data-winning"), ["a3", "b3", "c3"]);
  await page.click("#new-game");
  await page.waitForFunction(() => document.querySelectorAll(".cell[data-label=draw]").length === 9);
});

pageTest("renju's fouls are marked, and playing one loses", async (page) => {
  await open(page, "#start=15x15&rule=renju&you=both&analysis=off&moves=f8+a1+g8+a3+h9+a5+h10+a7");
  assert.deepEqual(await cells(page, "data-foul"), ["h8"]);
  await play(page, "h8");
  await sees(page, "#status", "O wins by a foul");
});

pageTest("analysis shows its figures and the best few moves as it goes", async (page) => {
  await open(page, "#start=15x15&moves=h8+h9+k11+i7");
  await page.waitForFunction(() => document.querySelectorAll(".cell[data-label]").length === 3);
  for (const name of ["depth", "value", "alpha", "beta", "nodes"]) await sees(page, `#info-${name}`, /[\d∞]/);
  await sees(page, "#lines li", /\d+%[a-o]\d+ [a-o]\d+/);
  await sees(page, "#rate-x", /\d+%/);
});

async function stopTwice(page) {
  await open(page, `${GOMOKU}&you=both`);
  for (const count of ["3 / 3", "4 / 4"]) {
    await page.click("#think");
    await sees(page, "#status", /is thinking/);
    await sees(page, "#info-depth", /\d/);
    await page.click("#stop");
    await sees(page, "#move-count", count);
  }
}

pageTest("Stop plays a move, and the next search works", stopTwice, { differs: true });

pageTest(
  "Stop works too where a search cannot pause",
  async (page) => {
    const older = "delete WebAssembly.Suspending; delete WebAssembly.promising;";
    await page.addInitScript(older);
    await page.context().route("**/worker.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: older + (await response.text()) });
    });
    await stopTwice(page);
    await page.getByLabel("Analyse").check();
    await page.waitForSelector(".cell[data-label]");
    await play(page, "a1");
  },
  { own: {} },
);

pageTest("a search that is overtaken plays no move in the new game", async (page) => {
  await open(page, `${GOMOKU}&you=o`);
  await page.click("#think");
  await sees(page, "#info-depth", /\d/);
  await page.getByRole("button", { name: "Tic-tac-toe" }).click();
  await sees(page, "#status", "Your move, as O");
  await sees(page, "#move-count", "1 / 1");
  assert.equal(await page.isVisible("#error"), false);
});

pageTest("a position is set up by clicks or as text", async (page) => {
  await open(page, "#you=both");
  await enter(page, "#size", "3x5x3");
  await sees(page, "#conditions", /3×5 · 3 in a row/);
  await page.click("#set-up");
  await sees(page, "#set-up", "Done");
  await play(page, "a1", "b1");
  await page.check("[name=stone][value=o]");
  await play(page, "e3");
  await page.selectOption("#setup-side", "o");
  await sees(page, "#status", "Setting up, O to move");
  assert.equal(await page.inputValue("#position"), "3 5 3 4o/5/xx3 o 2");
  await enter(page, "#position", "xxx/ooo/... x");
  await sees(page, "#error-text", /both sides have a winning line/);
  await page.click("#set-up");
  await sees(page, "#set-up", "Set up");
  await play(page, "c1");
  assert.deepEqual(await cells(page, "data-stone=o"), ["e3", "c1"]);
});

pageTest("bad input and bad links get an error, and leave the game as it was", async (page) => {
  await open(page, "#moves=b2+a1&analysis=off");
  const before = page.url();
  const links = {
    "moves=b2+b2": /move 2: b2 is taken/,
    "start=99x99": /a side of 99 is out of range/,
    "rule=renju": /renju needs K = 5/,
    "level=9": /Level cannot be '9'/,
    "moves=b2&at=7": /move number cannot be '7'/,
    "you=<img+src=x>": /you cannot be '<img src=x>'/,
    "rule=<b>chess</b>": /'<b>chess<\/b>' is not a rule/,
    "__proto__=1": /unknown setting '__proto__'/,
  };
  for (const [link, message] of Object.entries(links)) {
    await page.goto(`${address}#${link}`);
    await sees(page, "#error-text", message);
    await page.waitForURL(before);
    assert.deepEqual(await cells(page, "data-stone"), ["b2", "a1"]);
  }
  await enter(page, "#size", "3x3x7");
  await sees(page, "#error-text", /K = 7 does not fit/);
  assert.equal(page.url(), before);
});

pageTest("a page that is opened with a bad link says so, and can be played", async (page) => {
  await open(page, "#moves=z9");
  await sees(page, "#error-text", /z9 is off the 3x3x3 board/);
  await play(page, "b2");
  await sees(page, "#move-count", "2 / 2");
});

pageTest("the keyboard alone plays, undoes and changes tabs", async (page) => {
  await open(page, "#you=both");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Tab", "Tab", "ArrowUp", "ArrowLeft", "Enter");
  await page.waitForSelector(`${cell("a3")}[data-stone=x]`);
  await press("Tab", "ArrowLeft");
  await sees(page, "#move-count", "0 / 1");
  await press("Shift+Tab", "Shift+Tab", "Shift+Tab", "ArrowRight", "ArrowRight");
  await sees(page, "#step-count", /^1 \//);
});

pageTest(
  "each part fits a phone, in the dark",
  async (page) => {
    await open(page, "#start=15x15&moves=h8+h9&analysis=off");
    await tap(page, cell("i9"));
    await sees(page, "#move-count", "4 / 4");
    const parts = {
      study: "#sheet button",
      steps: "#tree svg",
      review: "#graph svg",
      console: "#log div",
      play: "#board .cell",
    };
    for (const [tab, content] of Object.entries(parts)) {
      await tap(page, `#${tab}-tab`);
      await page.waitForSelector(content);
      const overflow = await page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth);
      assert.equal(overflow, 0, tab);
    }
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(20, 23, 28)");
  },
  { viewport: { width: 340, height: 700 }, own: { hasTouch: true, colorScheme: "dark" } },
);

const WAITS = (side) => `Press “Engine move” for ${side}`;

pageTest("the engine answers a move that is played again after Undo", async (page) => {
  await open(page, "#level=6");
  await play(page, "a1");
  await sees(page, "#move-count", "2 / 2");
  await play(page, "c3");
  await sees(page, "#move-count", "4 / 4");
  await page.click("#undo");
  await sees(page, "#move-count", "2 / 4");
  await play(page, "c3");
  await sees(page, "#move-count", "4 / 4");
  await sees(page, "#status", "Your move, as X");
});

pageTest("on its turn the engine says how to make it move, and a click places none of its stones", async (page) => {
  await open(page, "#you=o");
  await sees(page, "#move-count", "1 / 1");
  await page.click("#undo");
  await sees(page, "#status", WAITS("X"));
  await page.click(cell("a2"));
  await sees(page, "#error-text", /^It is the engine’s turn. Press “Engine move”/);
  assert.deepEqual(await cells(page, "data-stone"), []);
  await page.click("#think");
  await sees(page, "#status", "Your move, as O");
});

pageTest("a position that is being studied gains no stone", async (page) => {
  const isUntouched = async (status) => {
    await sees(page, "#status", status);
    await rests(page);
    assert.deepEqual(await cells(page, "data-stone"), ["c3", "b2", "a1"]);
  };
  await open(page, "#start=..x/.o./x..+o");
  await isUntouched(WAITS("O"));
  await page.reload();
  await isUntouched(WAITS("O"));
  for (const tab of ["console", "review", "play"]) {
    await page.click(`#${tab}-tab`);
    await page.waitForSelector(`#${tab}-panel`);
    await isUntouched(tab === "review" ? "O to move" : WAITS("O"));
  }
  const statuses = { o: "Your move, as O", both: "O to move", none: WAITS("O"), x: WAITS("O") };
  for (const [you, status] of Object.entries(statuses)) {
    await page.selectOption("[data-setting=you]", you);
    await isUntouched(status);
  }
  await page.click("#set-up");
  await page.click("#set-up-done");
  await isUntouched(WAITS("O"));
});

pageTest("a search for a move outlasts a look at the console, and a refused input", async (page) => {
  await open(page, GOMOKU);
  await play(page, "i9");
  await enter(page, "#size", "big");
  await sees(page, "#error-text", /'big' is not a board/);
  await page.click("#console-tab");
  await sees(page, "#log .in", /^go movetime/);
  await page.click("#stop");
  await sees(page, "#move-count", "4 / 4");
});

pageTest("the engine plays alone until it is stopped, and goes on when asked", async (page) => {
  await open(page, "#start=15x15&you=none&level=6&time=60000&analysis=off");
  await sees(page, "#status", "O is thinking…");
  await page.click("#stop");
  await sees(page, "#status", WAITS("X"));
  await page.getByRole("button", { name: "Tic-tac-toe" }).click();
  await sees(page, "#status", "Drawn");
});

pageTest("the Board field takes the page's own spelling, and the same board keeps the game", async (page) => {
  await open(page, "#start=15x15&moves=h8+h9&analysis=off");
  for (const spelling of ["15×15", "15x15x5", " 15 X 15 "]) {
    await enter(page, "#size", spelling, "Tab");
    await page.waitForFunction(() => document.getElementById("size").value === "15x15");
    assert.equal(await linked(page, "moves"), "h8 h9");
  }
  await enter(page, "#size", "5×6×4");
  await sees(page, "#conditions", /^5×6 · 4 in a row/);
  await page.goBack();
  await sees(page, "#move-count", "2 / 2");
  await page.goto(`${address}#start=4×4`);
  await sees(page, "#conditions", /^4×4/);
});

pageTest("a new game ends setting up, and Back restores a set-up", async (page) => {
  await open(page, "#analysis=off");
  await page.click("#set-up");
  await play(page, "a1", "b1");
  await page.click("#new-game");
  await sees(page, "#status", "Your move, as X");
  assert.equal(await page.isVisible("#setup"), false);
  await page.goBack();
  await page.waitForSelector(`${cell("b1")}[data-stone]`);
});

pageTest("a click that cannot be a move is answered in plain words", async (page) => {
  await open(page, "#moves=b2+a1+b1+a2&you=both");
  await page.click(cell("b2"));
  await sees(page, "#error-text", "b2 is taken. Choose an empty cell.");
  await play(page, "b3");
  await page.click(cell("c3"));
  await sees(page, "#error-text", /^The game is over/);
});

pageTest(
  "on a phone, the colours for setting up are beside the board",
  async (page) => {
    await open(page, "#start=15x15&analysis=off");
    await page.click("#set-up");
    await page.waitForSelector("#setup");
    await areInView(page, "#board", "#setup");
  },
  PHONE,
);

test("a chance is the engine's own, and a mate is shown as certain only if it is proven", () => {
  const shown = (score) => percent(winRate(parseInfo(`info depth 9 ${score} pv h8`)));
  const scores = [
    "mate 3 wdl 1000 0 0",
    "mate -3 wdl 0 0 1000",
    "mate 3 result win",
    "mate -3 result loss",
    "cp 0 wdl 500 240 260",
  ];
  assert.deepEqual(scores.map(shown), ["99%", "1%", "100%", "0%", "62%"]);
});
