// Starting a game: from an empty board, or from stones that a person sets up.

import { button, byId, clearError, set } from "./dom.js";

export class Setup {
  #store;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    const size = byId("size", HTMLInputElement);
    const side = byId("setup-side", HTMLSelectElement);
    const position = byId("position", HTMLInputElement);
    const presets = [...byId("presets").querySelectorAll("button")];

    /** @type {(start: string, rule?: string) => import("./store.js").Patch} */
    const newGame = (start, rule = store.view.rule) => ({ ...from(start), rule, isSettingUp: false });
    presets.forEach((each) => (each.onclick = () => store.change(newGame(each.value, each.dataset.rule), "play")));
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
        const game = { ...store.game, ...from(position.value) };
        const typed = await store.channel.ask("view", { game, level: store.state.level });
        return typed.position === store.view.position ? {} : from(typed.start);
      });
    side.onchange = () => this.#edit((stone) => stone, side.value);
    button("clear").onclick = () => this.#edit(() => null);
    button("set-up").onclick = button("set-up-done").onclick = async () => {
      await store.change(() => ({ isSettingUp: !store.state.isSettingUp }));
      if (store.state.isSettingUp) byId("stage").scrollIntoView({ block: "nearest" });
      else button("set-up").focus({ preventScroll: true });
    };

    store.listen((cause) => {
      const { view, state } = store;
      byId("setup").hidden = !state.isSettingUp;
      button("set-up").textContent = state.isSettingUp ? "Done" : "Set up";
      set(button("set-up"), { "aria-expanded": String(state.isSettingUp) });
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
const from = (start) => ({ start, moves: "", at: "", record: null });
