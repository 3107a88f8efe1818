// Joins the parts of the page, and shows what its address holds.

import { Board } from "./board.js";
import { startConsole } from "./console.js";
import { button, clearError, showError } from "./dom.js";
import { startEditing } from "./editing.js";
import { Engine } from "./engine.js";
import { bindFields, fillChoices } from "./fields.js";
import { Importer } from "./importer.js";
import { startProver } from "./prover.js";
import { Readout } from "./readout.js";
import { Reviewer } from "./review.js";
import { startSaving } from "./saving.js";
import { Setup } from "./setup.js";
import { startStage } from "./stage.js";
import { Stepper } from "./stepper.js";
import { Store } from "./store.js";
import { startTabs } from "./tabs.js";
import { Thinker } from "./thinker.js";
import { Variations } from "./variations.js";

/**
 * @param {import("./channel.js").Channel} channel
 * @param {Answers["choices"]} choices
 */
export async function startPage(channel, choices) {
  const engine = new Engine();
  const store = new Store(channel);
  const board = new Board();
  const readout = new Readout(board);
  const thinker = new Thinker(engine, store, readout);

  readout.onPick = ({ command }, actions, shown) =>
    store.change(() => (store.view.command === command ? { command: { do: "play", actions, shown } } : undefined));
  engine.onFailure = showError;
  engine.onRestart = () => engine.setPosition(store.view);
  button("dismiss").onclick = clearError;
  document.onsubmit = (event) => event.preventDefault();
  document.addEventListener("keydown", (event) => event.key === "Escape" && clearError());

  // They hear of each change in this order: a review labels the board that the stage has just drawn.
  startTabs(store);
  bindFields(store);
  startStage(store, board, thinker, new Setup(store));
  startConsole(store, engine, thinker);
  new Stepper(store);
  new Reviewer(store, board);
  new Importer(store);
  new Variations(store);
  startEditing(store);
  startProver(store, thinker);
  startSaving(store);

  fillChoices(choices);
  await store.followLink();
  onpopstate = () => store.followLink();
}
