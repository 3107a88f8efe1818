// The board with its status line, its prompt and its buttons, which every part but the stepper shares.

import { hasStones } from "./board.js";
import { button, byId, clearError, enable, html, isTaken, set, showError } from "./dom.js";

/**
 * @param {import("./store.js").Store} store
 * @param {import("./board.js").Board} board
 * @param {import("./thinker.js").Thinker} thinker
 * @param {import("./setup.js").Setup} setup
 */
export function startStage(store, board, thinker, setup) {
  /** @type {(action: string, command?: Command) => void} */
  const act = (action, command) => {
    const { view } = store;
    if (thinker.purpose === "move") return;
    const refusal = command ? undefined : objection(store, action);
    if (refusal) return showError(refusal);
    command ??= { do: "play", actions: [action], shown: 1 };
    // A second click that comes before the first has shown would move for the other side.
    store.change(() => (store.view.command === view.command ? { command } : undefined), "play");
  };
  board.onPick = (cell, label) => (store.state.isSettingUp ? setup.place(cell) : act(cell, label?.command));

  /** @param {number} direction */
  const stride = (direction) => {
    const { actors, at } = store.view;
    // Against the engine, undo and redo go from one turn of the person's to the next.
    const isOwnTurn = !store.isFree && store.state.you === actors[at];
    let distance = direction;
    while (isOwnTurn && actors[at + distance] && actors[at + distance] !== actors[at]) distance += direction;
    return distance;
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
        const [done, all] = progress(store);
        const at = Math.max(0, Math.min(all, done + distance()));
        if (at === done) return undefined;
        return { command: store.isFree && at < all ? { do: "go_to_ply", ply: at } : goTo(store, at, all) };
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
    if (cause === "comment") return;
    const [{ view, state }, [done, all]] = [store, progress(store)];
    board.show(view);
    showPrompt(store, act);
    set(byId("stage"), {
      "data-setting-up": state.isSettingUp,
      "data-numbers": state.numbers,
      "data-to-move": view.to_move,
    });
    set(byId("stage"), {
      "data-turn": view.outcome ?? view.prompt?.colour ?? view.to_move,
      "data-opening": view.opening !== "none",
    });
    document.body.dataset.look = hasStones(view) ? "stones" : "tiles";
    const rules = [view.rule, view.opening === "none" ? [] : view.opening].flat().join(" · ");
    byId("conditions").textContent = `${view.rows}×${view.columns} · ${view.k} in a row · ${rules}`;
    byId("move-count").textContent = `${done} / ${all}`;
    ["first", "undo"].forEach((id) => enable(id, done > 0));
    ["redo", "last"].forEach((id) => enable(id, done < all));
    thinker.resume(cause);
    showActivity();
  });
}

/**
 * How many steps of the line have been taken, and how many it has.
 * @param {import("./store.js").Store} store
 */
const progress = ({ view, isFree }) => (isFree ? [view.ply, view.moves.length] : [view.at, view.actions.length]);

/**
 * The last step also takes any decisions that follow the last stone.
 * @type {(store: import("./store.js").Store, at: number, all: number) => Command}
 */
const goTo = ({ view }, at, all) => ({ do: "go", at: at < all ? at : view.actions.length });

/**
 * What the opening rule asks for, with a button for each choice that is no cell.
 * @param {import("./store.js").Store} store
 * @param {(action: string) => void} act
 */
function showPrompt({ view: { prompt }, isEnginesTurn }, act) {
  byId("prompt").hidden = !prompt;
  if (!prompt) return;
  const text = isEnginesTurn ? `The engine is to ${prompt.text}` : prompt.text[0].toUpperCase() + prompt.text.slice(1);
  byId("prompt-text").textContent = `${text}.`;
  const choices = isEnginesTurn ? [] : prompt.choices;
  byId("choices").replaceChildren(
    ...choices.map((choice) =>
      Object.assign(html("button", { value: choice }, choice), { onclick: () => act(choice) }),
    ),
  );
}

/**
 * Why a person cannot do this, if that is so.
 * @param {import("./store.js").Store} store
 * @param {string} action
 */
function objection({ view, isEnginesTurn }, action) {
  if (view.outcome) return "The game is over. Undo a move, or start a new game.";
  if (view.cells.some(({ name, stone }) => name === action && stone))
    return `${action} is taken. Choose an empty cell.`;
  if (isEnginesTurn) return "It is the engine’s turn. Press “Engine move”, or set “You play” to both to move for it.";
  return undefined;
}

/**
 * @param {import("./store.js").Store} store
 * @param {import("./thinker.js").Thinker} thinker
 */
function status({ view, state, isFree, isEnginesTurn }, thinker) {
  const side = (view.prompt?.colour ?? view.to_move).toUpperCase();
  if (view.outcome === "draw") return "Drawn";
  if (view.outcome) return `${view.outcome.toUpperCase()} wins${view.winning_line.length > 0 ? "" : " by a foul"}`;
  if (state.isSettingUp) return `Setting up, ${side} to move`;
  if (thinker.purpose === "move") return `${side} is thinking…`;
  if (isEnginesTurn) return `Press “Engine move” for ${side}`;
  if (state.you === view.actors[view.at] && !isFree) return `Your ${view.prompt ? "turn" : "move"}, as ${side}`;
  return view.prompt ? `The turn of ${view.prompt.actor}, as ${side}` : `${side} to move`;
}
