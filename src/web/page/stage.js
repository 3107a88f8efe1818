// The board with its status line and its buttons, which playing, reviewing and the console share.

import { hasStones } from "./board.js";
import { button, byId, clearError, enable, isTaken, set, showError } from "./dom.js";
import { moveAt } from "./store.js";

/**
 * @param {import("./store.js").Store} store
 * @param {import("./board.js").Board} board
 * @param {import("./thinker.js").Thinker} thinker
 * @param {import("./setup.js").Setup} setup
 */
export function startStage(store, board, thinker, setup) {
  board.onPick = (cell, label) => {
    const { view, state } = store;
    if (state.isSettingUp) return setup.place(cell);
    if (thinker.purpose === "move") return;
    const refusal = label?.replacesLastMove ? undefined : objection(store, cell);
    if (refusal) return showError(refusal);
    const move = moveAt({ ...view, at: view.at - Number(label?.replacesLastMove ?? false) }, cell);
    // A second click that comes before the first has shown would move for the other side.
    store.change(() => (store.view.command === view.command ? move : undefined), "play");
  };

  /** @param {number} direction */
  const stride = (direction) => {
    const { view, state } = store;
    // Against the engine, undo and redo go from one turn of the person's to the next.
    const isOwnTurn = state.tab !== "review" && state.you === view.to_move;
    return direction * (isOwnTurn ? 2 : 1);
  };
  /** @type {Record<string, {key: string, distance: () => number}>} */
  const buttons = {
    first: { key: "Home", distance: () => -Infinity },
    undo: { key: "ArrowLeft", distance: () => stride(-1) },
    redo: { key: "ArrowRight", distance: () => stride(1) },
    last: { key: "End", distance: () => Infinity },
  };
  for (const [id, { key, distance }] of Object.entries(buttons)) {
    button(id).onclick = () =>
      store.change(() => {
        const at = Math.max(0, Math.min(store.view.moves.length, store.view.at + distance()));
        return at === store.view.at ? undefined : { at: String(at) };
      });
    document.addEventListener("keydown", (event) => {
      if (event.key !== key || isTaken(event) || store.state.tab === "steps") return;
      event.preventDefault();
      button(id).click();
    });
  }
  button("think").onclick = () => {
    clearError();
    if (thinker.purpose !== "move") thinker.move();
  };
  button("stop").onclick = () => thinker.stop();

  const showActivity = () => {
    const { view } = store;
    byId("status").textContent = status(store, thinker);
    byId("stage").dataset.activity = thinker.purpose ?? "idle";
    enable("stop", thinker.purpose !== undefined);
    enable("think", thinker.purpose !== "move" && !view.outcome);
    button("think").classList.toggle("primary", store.isEnginesTurn && thinker.purpose !== "move");
  };
  thinker.onActivity = showActivity;
  store.listen((cause) => {
    const { view } = store;
    board.show(view);
    set(byId("stage"), { "data-setting-up": store.state.isSettingUp });
    document.body.dataset.look = hasStones(view) ? "stones" : "tiles";
    byId("stage").dataset.turn = view.outcome ?? view.to_move;
    byId("conditions").textContent = `${view.rows}×${view.columns} · ${view.k} in a row · ${view.rule}`;
    byId("move-count").textContent = `${view.at} / ${view.moves.length}`;
    ["first", "undo"].forEach((id) => enable(id, view.at > 0));
    ["redo", "last"].forEach((id) => enable(id, view.at < view.moves.length));
    thinker.resume(cause);
    showActivity();
  });
}

/**
 * Why a person cannot play this cell, if that is so.
 * @param {import("./store.js").Store} store
 * @param {string} cell
 */
function objection({ view, isEnginesTurn }, cell) {
  if (view.outcome) return "The game is over. Undo a move, or start a new game.";
  if (view.cells.some(({ name, stone }) => name === cell && stone)) return `${cell} is taken. Choose an empty cell.`;
  if (isEnginesTurn) return "It is the engine’s turn. Press “Engine move”, or set “You play” to both to move for it.";
  return undefined;
}

/**
 * @param {import("./store.js").Store} store
 * @param {import("./thinker.js").Thinker} thinker
 */
function status({ view, state, isEnginesTurn }, thinker) {
  const side = view.to_move.toUpperCase();
  if (view.outcome === "draw") return "Drawn";
  if (view.outcome) return `${view.outcome.toUpperCase()} wins${view.winning_line.length > 0 ? "" : " by a foul"}`;
  if (state.isSettingUp) return `Setting up, ${side} to move`;
  if (thinker.purpose === "move") return `${side} is thinking…`;
  if (isEnginesTurn) return `Press “Engine move” for ${side}`;
  return state.you === view.to_move && state.tab !== "review" ? `Your move, as ${side}` : `${side} to move`;
}
