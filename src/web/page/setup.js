// Starting a game: from an empty board, or from stones that a person sets up.

import { hasStones } from "./board.js";
import { button, byId, clearError, set } from "./dom.js";

export class Setup {
  #store;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    const size = byId("size", HTMLInputElement);
    const side = byId("setup-side", HTMLSelectElement);
    const position = byId("position", HTMLInputElement);
    const opening = byId("opening", HTMLSelectElement);
    const presets = [...byId("presets").querySelectorAll("button")];

    /** @type {(start: string, rule?: string, opening?: string) => import("./store.js").Patch} */
    const newGame = (start, rule = store.view.rule, opening = store.view.opening) => ({
      ...from(start),
      rule,
      opening,
      isSettingUp: false,
    });
    presets.forEach(
      (each) => (each.onclick = () => store.change(newGame(each.value, each.dataset.rule, "none"), "play")),
    );
    opening.onchange = async () => {
      const [{ value, selectedOptions }, { view }] = [opening, store];
      const [board, rule] =
        value === "none" ? [view.board] : [hasStones(view) ? view.board : "15x15", selectedOptions[0].dataset.rule];
      if (!(await store.change(newGame(board, rule, value), "play"))) opening.value = store.view.opening;
    };
    button("new-game").onclick = () => store.change(() => newGame(store.view.board), "play");
    // Another spelling of what is on the board is no reason to start again.
    size.onchange = () =>
      store.change(async () => {
        const board = await store.channel.ask("board", { text: size.value });
        if (board !== store.view.board) return { ...newGame(board), isSettingUp: store.state.isSettingUp };
        size.value = board;
        clearError();
        return undefined;
      }, "play");
    position.onchange = () =>
      store.change(async () => {
        const typed = await store.channel.ask("start", { text: position.value, rule: store.view.rule });
        return typed === store.view.position ? {} : from(typed);
      });
    side.onchange = () => this.#edit((stone) => stone, side.value);
    button("clear").onclick = () => this.#edit(() => null);
    button("set-up").onclick =
      button("puzzle").onclick =
      button("set-up-done").onclick =
        async () => {
          await store.change(() => ({ isSettingUp: !store.state.isSettingUp }));
          if (store.state.isSettingUp) byId("stage").scrollIntoView({ block: "nearest" });
          else button(store.isFree ? "puzzle" : "set-up").focus({ preventScroll: true });
        };

    store.listen((cause) => {
      const { view, state } = store;
      byId("setup").hidden = !state.isSettingUp;
      for (const id of ["set-up", "puzzle"]) {
        set(button(id), { "aria-expanded": String(state.isSettingUp) }).textContent = state.isSettingUp
          ? "Done"
          : "Set up";
      }
      if (cause !== "engine") opening.value = view.opening;
      for (const [index, side] of ["X", "O"].entries()) {
        byId(`you-${side}`).textContent = view.opening === "none" ? side : `player ${index + 1}`;
      }
      for (const each of presets) {
        set(each, { "aria-pressed": String(each.value === view.board && each.dataset.rule === view.rule) });
      }
      side.value = view.to_move;
      // A person may be typing while the engine moves.
      if (cause !== "engine") [size.value, position.value] = [view.board, view.position];
    });
  }

  /** @param {string} cell */
  place(cell) {
    const chosen = new FormData(byId("setup", HTMLFormElement)).get("stone");
    const wanted = chosen === "x" || chosen === "o" ? chosen : null;
    this.#edit((stone, name) => (name !== cell ? stone : stone === wanted ? null : wanted));
  }

  /**
   * @param {(stone: Side | null, cell: string) => Side | null} replace
   * @param {string} [side]
   */
  #edit(replace, side) {
    this.#store.change(() => {
      const { rows, columns, k, cells, to_move } = this.#store.view;
      const marks = cells.map(({ stone, name }) => replace(stone, name) ?? ".");
      if (!side && marks.every((mark, index) => mark === (cells[index].stone ?? "."))) return undefined;
      const lines = Array.from({ length: rows }, (_, row) => marks.slice(row * columns, (row + 1) * columns).join(""));
      return from(`${rows} ${columns} ${k} ${lines.join("/")} ${side ?? to_move}`);
    });
  }
}

/** @param {string} start */
const from = (start) => ({ start, opening: "none", moves: "", at: "" });
