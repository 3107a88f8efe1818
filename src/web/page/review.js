// Reads a board or game in any format, and shows what each move was worth.

import { Cancelled, Channel } from "./channel.js";
import { button, byId, download, html, set, showError } from "./dom.js";
import { Graph } from "./graph.js";
import { percent } from "./info.js";
import { showWinRate } from "./readout.js";

const LARGEST_FILE = 64 << 20;
const STAR = { kind: "win", text: "★", words: "the better move", replacesLastMove: true };

export class Reviewer {
  #store;
  #board;
  #channel = new Channel();
  #reader = new Channel();
  #graph = new Graph();
  #text = byId("game-text", HTMLTextAreaElement);
  /** @type {File | undefined} stands in for the text, until that is edited */
  #file;
  #form = byId("import", HTMLFormElement);
  /** @type {Set<EventTarget | null>} the fields that were set since the last reading, and so are meant for the next */
  #fresh = new Set();
  /** The game that has been reviewed, or is being. */
  #subject = "";
  /** @type {Review | undefined} */
  #review;

  /**
   * @param {import("./store.js").Store} store
   * @param {import("./board.js").Board} board
   */
  constructor(store, board) {
    this.#store = store;
    this.#board = board;
    const picker = byId("file", HTMLInputElement);
    this.#channel.onProgress = (share) => (byId("progress", HTMLProgressElement).value = share);
    this.#graph.onPick = (at) => this.#goTo(at);
    this.#form.oninput = ({ target }) => this.#fresh.add(target);
    this.#text.oninput = () => this.#file && this.#choose(undefined);
    this.#text.onpaste = () => {
      const { selectionStart, selectionEnd, textLength } = this.#text;
      if (selectionEnd - selectionStart === textLength) this.#choose(undefined);
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#read();
    };
    button("open-file").onclick = () => picker.click();
    picker.onchange = () => {
      this.#open(picker.files?.[0]);
      picker.value = "";
    };
    document.ondragover = (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    document.ondrop = (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#open(event.dataTransfer.files[0]);
    };
    document.onpaste = (event) => {
      if (store.state.tab !== "review" || (event.target instanceof Element && event.target.matches("input, textarea")))
        return;
      this.#text.value = event.clipboardData?.getData("text") ?? "";
      this.#choose(undefined);
      this.#read();
    };
    button("save-sgf").onclick = () => download("review.sgf", "application/x-go-sgf", this.#review?.sgf ?? "");
    button("save-review").onclick = () => download("review.svg", "image/svg+xml", this.#review?.svg ?? "");
    store.listen(() => this.#update());
  }

  /** @param {number} at */
  #goTo(at) {
    this.#store.change(() => (at === this.#store.view.at ? undefined : { at: String(at) }));
  }

  /**
   * Begins a new input. What the fields said about the last one does not hold for it.
   * @param {File | undefined} file
   */
  #choose(file) {
    for (const field of this.#form.querySelectorAll("[name]")) {
      if (!this.#fresh.has(field)) Object.assign(field, { value: "" });
    }
    this.#file = file;
    byId("file-name").textContent = file?.name ?? "";
  }

  /** @param {File | undefined} file */
  async #open(file) {
    if (!file) return;
    this.#choose(file);
    this.#text.value = "";
    await this.#store.change({ tab: "review" });
    await this.#read();
  }

  async #read() {
    const source = this.#file ?? new Blob([this.#text.value]);
    const reading = Object.fromEntries(new FormData(this.#form));
    this.#fresh.clear();
    this.#reader.cancel();
    byId("warnings").replaceChildren();
    try {
      if (source.size > LARGEST_FILE)
        throw new Error(`the file is too large: expected at most ${LARGEST_FILE >> 20} MiB`);
      const { game, warnings } = await this.#reader.ask("read", { ...reading, file: source });
      if (!(await this.#store.change({ ...game, tab: "review" }))) return;
      byId("warnings").replaceChildren(...warnings.map((warning) => html("li", {}, warning)));
      byId("import-box", HTMLDetailsElement).open = false;
    } catch (error) {
      byId("import-box", HTMLDetailsElement).open = true;
      showError(error);
    }
  }

  #update() {
    const { game, state, view } = this.#store;
    const subject = JSON.stringify({ ...game, at: "" });
    if (subject !== this.#subject) {
      this.#channel.cancel();
      [this.#subject, this.#review] = ["", undefined];
      byId("warnings").replaceChildren();
    }
    if (state.tab !== "review") return;
    const isEmpty = view.moves.length === 0 && view.start === view.board;
    if (!this.#subject) byId("import-box", HTMLDetailsElement).open = isEmpty;
    if (!this.#subject && !isEmpty) this.#start(subject);
    byId("reviewing").hidden = !this.#subject || this.#review !== undefined;
    byId("verdicts").hidden = !this.#review;
    if (this.#review) this.#point(this.#review, view.at);
  }

  /** @param {string} subject */
  async #start(subject) {
    this.#subject = subject;
    byId("progress", HTMLProgressElement).value = 0;
    try {
      this.#review = await this.#channel.ask("review", { game: this.#store.game });
      this.#list(this.#review);
      this.#update();
    } catch (error) {
      if (!(error instanceof Cancelled)) byId("reviewing").hidden = true;
      showError(error);
    }
  }

  /** @param {Review} review */
  #list(review) {
    byId("players").textContent = review.players;
    byId("review-conclusion").textContent = review.conclusion.join(" ");
    byId("basis").textContent = `${review.conditions}. ${review.basis}`;
    byId("course").hidden = review.moves.length === 0;
    this.#graph.show(review);
    const items = review.moves.map(({ label, cell, symbol, mark }, index) => {
      const attributes = { type: "button", "data-mark": mark, "aria-label": [label, mark ?? ""].join(" ").trim() };
      const item = html("button", attributes, html("small", {}, String(index + 1)), cell + (symbol ?? ""));
      item.onclick = () => this.#goTo(index + 1);
      return item;
    });
    byId("judged").replaceChildren(...items);
  }

  /**
   * @param {Review} review
   * @param {number} at
   */
  #point(review, at) {
    const move = review.moves[at - 1];
    const rate = move?.x_rate ?? review.first_x_rate ?? undefined;
    if (rate === undefined) return;
    showWinRate(rate);
    this.#graph.point(at);
    [...byId("judged").children].forEach((item, index) => {
      set(item, { "aria-current": index === at - 1, tabindex: index === Math.max(0, at - 1) ? 0 : -1 });
    });
    const mark = [move?.mark?.replace("-", " ") ?? [], move?.notes ?? []].flat().join(", ");
    byId("advice").replaceChildren(
      html("b", {}, move?.label ?? "Start"),
      html("span", { class: "mark", "data-mark": move?.mark }, mark),
      html("span", { class: "rate" }, `${percent(rate)} for X`),
      ...[move?.advice, move?.comment].flatMap((text) => (text ? [html("p", {}, text)] : [])),
      move?.mark ? html("span", { class: "faint" }, "Click ★ to try it. The browser’s Back returns to this game.") : "",
    );
    /** @type {Map<string, import("./board.js").Label>} */
    const labels = new Map();
    for (const { cell, mark, symbol } of review.moves.slice(0, at)) {
      if (mark && symbol) labels.set(cell, { kind: mark, text: symbol, words: mark });
    }
    if (move?.mark) labels.set(move.best, STAR);
    this.#board.label(labels);
  }
}
