import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { connect, native, ROOT } from "../tools/browser.js";
import { address, pageTest } from "./harness.js";

async function bareWorker(page) {
  await page.goto(`${address}icon.svg`);
  await page.evaluate(connect);
  return (message, start) => page.evaluate((words) => globalThis.client(...words), [message, start]);
}

pageTest(
  "the manual's front end gets its move",
  async (page) => {
    const example = /```js\n([^`]*)```/.exec(readFileSync(`${ROOT}/docs/web.md`, "utf8"))[1];
    await page.goto(`${address}icon.svg`);
    const move = page.waitForEvent("console", (message) => /^bestmove [a-o]\d+$/.test(message.text()));
    await page.evaluate(example);
    await move;
  },
  { needsPauses: true },
);

pageTest(
  "a go that is posted while the worker loads is answered",
  async (page) => {
    const send = await bareWorker(page);
    await page.evaluate(() => ["ugi", "position fen xx./oo./... x", "go"].forEach((line) => globalThis.client(line)));
    await page.evaluate(() => globalThis.client(undefined, "bestmove c3"));
    assert.deepEqual(await send("isready", "readyok"), ["readyok"]);
  },
  { differs: true },
);

pageTest("bench visits the same nodes as the native program", async (page) => {
  const send = await bareWorker(page);
  const counts = (text) => text.match(/\d+ nodes/g);
  const own = counts((await send({ ask: "bench" })).join("\n"));
  assert.ok(own.length > 1);
  assert.deepEqual(own, counts(native(["bench"], "dev")));
  await assert.rejects(send({ ask: "nothing" }), /bad request: unknown variant `nothing`/);
});

pageTest(
  "lines are read during a search, and each go gets one move, in order",
  async (page) => {
    const send = await bareWorker(page);
    const moves = (lines) => lines.filter((line) => line.startsWith("bestmove"));
    await send(
      "setoption name Board value 15x15\nsetoption name Threads value 4\nmove h8 h9\ngo infinite",
      "info depth 6",
    );
    assert.deepEqual(moves(await send("isready", "readyok")), []);
    await send("go depth x\ngo solve searchmoves a1");
    const [first, ...rest] = moves(await send("stop", "bestmove a1"));
    assert.match(first, /^bestmove [a-o]\d+$/);
    assert.deepEqual(rest, ["bestmove none", "bestmove a1"]);
    await send("go ponder movetime 50", "info depth 6");
    assert.equal(moves(await send("ponderhit", "bestmove")).length, 1);
    assert.match((await send("position fen 5 5 4 5/5/5/5/5\ngo solve", "bestmove")).at(-2), /result draw/);
  },
  { needsPauses: true },
);

pageTest(
  "a finished search holds its move, and the deepest one has the stack that it needs",
  async (page) => {
    const send = await bareWorker(page);
    const [line] = await send("position fen xx./oo./... x\ngo infinite", "info");
    await send("", "info");
    assert.match(line, /pv c3$/);
    assert.equal((await send("stop", "bestmove")).at(-1), "bestmove c3");
    await send("setoption name Board value 26x26x26\nsetoption name Rule value standard");
    await send("setoption name Search value alphabeta");
    for (const go of ["go depth 676 nodes 20000", "go solve nodes 2000"]) {
      assert.match((await send(go, "bestmove")).at(-1), /^bestmove [a-z]\d+$/);
    }
    assert.match((await send("setoption name Hash value 4096", "info")).at(-1), /error: Hash cannot be/);
  },
  { differs: true },
);

pageTest("the worker speaks Gomocup too", async (page) => {
  const send = await bareWorker(page);
  assert.deepEqual(await send("START 15\nBEGIN", "OK"), ["OK"]);
  assert.equal((await send("", "7,7")).at(-1), "7,7");
});
