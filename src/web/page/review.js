// Shows what each move of one line was worth. It stays while a person tries other moves.

import { Cancelled, Channel } from "./channel.js";
import { button, byId, download, html, set, showError } from "./dom.js";
import { Graph } from "./graph.js";
import { percent } from "./info.js";
import { lineOfMoves, showWinRate } from "./readout.js";

/** @type {(line: string[], start: string[]) => boolean} */
const beginsWith = (line, start) => start.every((move, index) => move === line[index]);

export class Reviewer {
  #store;
  #board;
  #channel = new Channel();
  #graph = new Graph();
  /** @type {{moves: string[], studies: number, edits: number} | undefined} what has been reviewed, or is being */
  #subject;
  /** @type {Review | undefined} */
  #review;
  #wasShown = false;

  /**
   * @param {import("./store.js").Store} store
   * @param {import("./board.js").Board} board
   */
  constructor(store, board) {
    this.#store = store;
    this.#board = board;
    this.#channel.onProgress = (share) => (byId("progress", HTMLProgressElement).value = share);
    this.#graph.onPick = (ply) => this.#goTo(ply);
    button("review-line").onclick = () => this.#start(store.view.moves);
    button("save-sgf").onclick = async () => {
      // The file must hold what has been added to the study since.
      if (this.#subject && this.#subject.edits !== store.counts.edits) await this.#start(this.#subject.moves);
      if (this.#review) download("review.sgf", "application/x-go-sgf", this.#review.sgf);
    };
    button("save-review").onclick = () => download("review.svg", "image/svg+xml", this.#review?.svg ?? "");
    store.listen((cause) => cause === "comment" || this.#update(cause));
  }

  /** @param {number} ply */
  #goTo(ply) {
    const { moves } = this.#subject ?? {};
    if (moves) this.#store.order({ do: "visit", moves, ply });
  }

  /** @param {import("./store.js").Cause} cause */
  #update(cause) {
    const { counts, state, view } = this.#store;
    const [old, isShown] = [this.#subject, state.tab === "review"];
    const isOtherLine = String(old?.moves) !== String(view.moves);
    const isPlayedOn = cause === "play" && old && beginsWith(view.moves, old.moves);
    if (old?.studies !== counts.studies || (isShown && isOtherLine && (isPlayedOn || !this.#wasShown))) {
      this.#channel.cancel();
      this.#subject = this.#review = undefined;
    }
    this.#wasShown = isShown;
    if (!isShown) return;
    if (!this.#subject && (view.moves.length > 0 || view.start !== view.board)) this.#start(view.moves);
    this.#draw();
  }

  /** @param {string[]} moves */
  async #start(moves) {
    this.#channel.cancel();
    const subject = (this.#subject = { moves, ...this.#store.counts });
    this.#review = undefined;
    byId("progress", HTMLProgressElement).value = 0;
    this.#draw();
    try {
      const { bytes } = await this.#store.write("sgf");
      if (this.#subject !== subject) return;
      this.#review = await this.#channel.ask("review", { moves, file: new Blob([bytes]) });
      this.#list(this.#review);
      if (this.#wasShown) this.#draw();
    } catch (error) {
      if (!(error instanceof Cancelled)) byId("reviewing").hidden = true;
      showError(error);
    }
  }

  #draw() {
    const [{ moves, ply }, line] = [this.#store.view, this.#subject?.moves ?? []];
    byId("reviewing").hidden = !this.#subject || this.#review !== undefined;
    byId("verdicts").hidden = !this.#review;
    button("review-line").hidden = String(moves) === String(line);
    if (this.#review && beginsWith(line, moves.slice(0, ply))) this.#point(this.#review, ply);
  }

  /** @param {Review} review */
  #list(review) {
    byId("players").textContent = review.players;
    byId("review-conclusion").textContent = review.conclusion.join(" ");
    byId("basis").textContent = `${review.conditions}. ${review.basis}`;
    byId("course").hidden = review.moves.length === 0;
    byId("advice").replaceChildren();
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
   * @param {number} ply
   */
  #point(review, ply) {
    const move = review.moves[ply - 1];
    const rate = move?.x_rate ?? review.first_x_rate ?? undefined;
    if (rate === undefined) return;
    showWinRate(rate);
    this.#graph.point(ply);
    [...byId("judged").children].forEach((item, index) => {
      set(item, { "aria-current": index === ply - 1, tabindex: index === Math.max(0, ply - 1) ? 0 : -1 });
    });
    const played = review.moves.map(({ cell }) => cell);
    /** @type {(from: number, line: string[], shown: number) => Command} */
    const visit = (from, line, shown) => ({
      do: "visit",
      moves: [...played.slice(0, from), ...line],
      ply: from + shown,
    });
    /** @type {(caption: string, from: number, line: string[]) => HTMLElement} */
    const offer = (caption, from, line) =>
      html(
        "div",
        { class: "better" },
        caption,
        lineOfMoves(line, (shown) => this.#store.order(visit(from, line, shown))),
      );
    const mark = [move?.mark?.replace("-", " ") ?? [], move?.notes ?? []].flat().join(", ");
    // A reply that goes on from the last move would read as part of the game.
    const hasReply = move?.mark && move.reply.length > 0 && !beginsWith(move.reply, played.slice(ply));
    byId("advice").replaceChildren(
      html("b", {}, move?.label ?? "Start"),
      html("span", { class: "mark", "data-mark": move?.mark }, mark),
      html("span", { class: "rate" }, `${percent(rate)} for X`),
      ...[move?.advice, move?.comment].flatMap((text) => (text ? [html("p", {}, text)] : [])),
      move?.mark ? offer("Better", ply - 1, move.best) : "",
      hasReply ? offer("Reply", ply, move.reply) : "",
    );
    /** @type {Map<string, import("./board.js").Label>} */
    const labels = new Map();
    for (const { cell, mark, symbol } of review.moves.slice(0, ply)) {
      if (mark && symbol) labels.set(cell, { kind: mark, text: symbol, words: mark });
    }
    if (move?.mark) {
      labels.set(move.best[0], {
        kind: "win",
        text: "★",
        words: "the better move",
        command: visit(ply - 1, move.best, 1),
      });
    }
    this.#board.label(labels);
  }
}
