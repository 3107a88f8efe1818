// The board: a grid of buttons, one of which is in the tab order while the arrow keys reach the rest.

import { byId, html, set, svg } from "./dom.js";

/** @typedef {{kind: string, text: string, words: string, isBest?: boolean, command?: Command}} Label
 * A click on one with a command does that, in place of playing its cell. */

/** From this many cells a side, stones stand on crossings as in gomoku, and not in squares. */
const STONES_FROM = 9;

/** @param {View} view */
export const hasStones = ({ rows, columns }) => Math.max(rows, columns) >= STONES_FROM;

export class Board {
  #root = byId("board");
  #line = svg("line");
  /** @type {HTMLElement[]} */
  #buttons = [];
  /** @type {string[]} what each button was last drawn from */
  #drawn = [];
  #size = "";
  /** @type {View | undefined} */
  #view;
  /** @type {Map<string, Label>} */
  #labels = new Map();

  /** @type {(cell: string, label?: Label) => void} */
  onPick = () => {};

  /** @param {View} view */
  show(view) {
    if (this.#size !== `${view.rows}x${view.columns}`) this.#build(view);
    this.#view = view;
    const [from, to] = [view.winning_line.at(0), view.winning_line.at(-1)].map((name) => {
      const index = view.cells.findIndex((cell) => cell.name === name);
      return { x: (index % view.columns) + 0.5, y: Math.floor(index / view.columns) + 0.5 };
    });
    const visibility = view.winning_line.length > 0 ? "visible" : "hidden";
    set(this.#line, { x1: from.x, y1: from.y, x2: to.x, y2: to.y, visibility });
    this.label(new Map());
  }

  /** @param {Map<string, Label>} labels */
  label(labels) {
    const view = this.#view;
    this.#labels = labels;
    view?.cells.forEach(({ name, stone, number, is_foul, label: note, is_next, offer, is_barred }, index) => {
      const [label, isWinning] = [labels.get(name), view.winning_line.includes(name)];
      const words = [
        name,
        stone?.toUpperCase(),
        is_foul && "a foul for X",
        isWinning && "winning line",
        offer && `offer ${offer}`,
        note,
        label?.words,
      ];
      const attributes = {
        "aria-label": words.filter(Boolean).join(", "),
        title: note,
        "data-stone": stone,
        "data-foul": is_foul,
        "data-last": number === view.ply,
        "data-next": is_next,
        "data-offer": offer,
        "data-barred": is_barred && !stone && view.prompt?.choices.length === 0,
        "data-winning": isWinning,
        "data-label": label?.kind,
        "data-best": label?.isBest,
      };
      const drawn = JSON.stringify([attributes, number, label?.text]);
      if (drawn === this.#drawn[index]) return;
      this.#drawn[index] = drawn;
      set(this.#buttons[index], attributes).replaceChildren(
        html("span", { class: "piece" }, String(offer ?? number ?? "")),
        ...(note ? [html("span", { class: "note" }, note)] : []),
        ...(label ? [html("span", { class: "label" }, label.text)] : []),
      );
    });
  }

  /** @param {View} view */
  #build(view) {
    const { rows, columns, cells } = view;
    this.#size = `${rows}x${columns}`;
    this.#drawn = [];
    this.#buttons = cells.map(({ name }, index) => {
      const button = html("button", { type: "button", class: "cell", "data-cell": name, tabindex: -1 });
      button.onclick = ({ detail }) => {
        // After a click, and not Enter, the arrow keys should walk the game.
        if (detail > 0) button.blur();
        this.onPick(name, this.#labels.get(name));
      };
      button.onfocus = () => this.#buttons.forEach((each) => (each.tabIndex = each === button ? 0 : -1));
      button.onkeydown = (event) => this.#steer(event, index, view);
      return button;
    });
    this.#buttons[Math.floor(rows / 2) * columns + Math.floor(columns / 2)].tabIndex = 0;
    const frame = { viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": true };
    const across = Array.from({ length: rows }, (_, row) => `M.5 ${row + 0.5}H${columns - 0.5}`);
    const down = Array.from({ length: columns }, (_, column) => `M${column + 0.5} .5V${rows - 0.5}`);
    /** @type {(name: string, words: string[]) => HTMLElement} */
    const ruler = (name, words) =>
      html("div", { class: name, "aria-hidden": true }, ...words.map((word) => html("span", {}, word)));
    const ranks = cells.filter((_, index) => index % columns === 0).map(({ name }) => name.slice(1));
    const files = cells.slice(0, columns).map(({ name }) => name[0]);
    this.#root.dataset.look = hasStones(view) ? "stones" : "tiles";
    this.#root.style.setProperty("--rows", String(rows));
    this.#root.style.setProperty("--columns", String(columns));
    this.#root.replaceChildren(
      ruler("ranks", ranks),
      html(
        "div",
        { class: "cells" },
        svg("svg", { ...frame, class: "lattice" }, svg("path", { d: [...across, ...down].join("") })),
        ...this.#buttons,
        svg("svg", { ...frame, class: "winning-line" }, this.#line),
      ),
      ruler("files", files),
    );
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} index
   * @param {View} view
   */
  #steer(event, index, { columns }) {
    const column = index % columns;
    const step = {
      ArrowLeft: column > 0 ? -1 : 0,
      ArrowRight: column < columns - 1 ? 1 : 0,
      ArrowUp: -columns,
      ArrowDown: columns,
      Home: -column,
      End: columns - 1 - column,
    }[event.key];
    if (step === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#buttons[index + step]?.focus();
  }
}
