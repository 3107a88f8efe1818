import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";

import { ROOT } from "../tools/browser.js";
import { address, pageTest, play, sees } from "./harness.js";

for (const file of ["inarow_bg.wasm", "inarow.js", "worker.js", "pause.js", "main.js"]) {
  pageTest(
    `the page says so if ${file} cannot be loaded`,
    async (page) => {
      await page.goto(`${address}without/${file}/`);
      await page.getByRole("heading", { name: "The engine could not be loaded" }).waitFor();
      assert.equal(await page.getByText("Loading the engine").isVisible(), false);
    },
    { expectsFaults: true, differs: true },
  );
}

pageTest(
  "the page works on a host that does not know WebAssembly's media type",
  async (page) => {
    await page.goto(`${address}untyped/`);
    await sees(page, "#status", "Your move, as X");
    await play(page, "b2");
    await sees(page, "#move-count", "2 / 2");
  },
  { differs: true },
);

test("the page is not built over another site's files", (context) => {
  const folder = mkdtempSync(`${tmpdir()}/site-`);
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(`${folder}/index.html`, "");
  const { status, stderr } = spawnSync(`${ROOT}/scripts/web.sh`, [folder], { encoding: "utf8" });
  assert.match(stderr, /index.html is not part of this page/);
  assert.deepEqual([status, readdirSync(folder)], [1, ["index.html"]]);
});
