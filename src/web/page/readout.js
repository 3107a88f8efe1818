// What the engine thinks, as it comes: the figures, the best lines, the win-rate bar and the labels on the board.

import { byId, html, onceAFrame, set } from "./dom.js";
import { hasValue, percent, verdict, winRate } from "./info.js";

/** @typedef {import("./info.js").Info} Info */

/**
 * 1.23M, say. `Intl.NumberFormat` would do, but takes tens of milliseconds to set up.
 * @param {number} count
 */
function compact(count) {
  const rounded = Number(count.toPrecision(3));
  const power = [1e3, 1e6, 1e9].findLastIndex((unit) => rounded >= unit) + 1;
  return rounded / 1000 ** power + ["", "K", "M", "B"][power];
}

/** @param {number | undefined} rate X's */
export function showWinRate(rate) {
  const words = rate === undefined ? ["", ""] : [percent(rate), percent(1 - rate)];
  set(byId("bar"), { "aria-valuenow": Math.round(100 * (rate ?? 0.5)), "aria-valuetext": words[0] || "unknown" });
  byId("bar").style.setProperty("--rate", String(rate ?? 0.5));
  [byId("rate-x").textContent, byId("rate-o").textContent] = words;
}

/**
 * Each move is a button, which stands for the line up to there.
 * @param {string[]} moves
 * @param {((shown: number) => void) | undefined} onPick
 */
export function lineOfMoves(moves, onPick) {
  const buttons = moves.flatMap((move, index) => {
    const button = html("button", { type: "button", tabindex: index === 0 ? 0 : -1, disabled: !onPick }, move);
    button.onclick = () => onPick?.(index + 1);
    return [button, " "];
  });
  return html("span", { class: "pv" }, ...buttons);
}

export class Readout {
  #board;
  #list = byId("lines");
  #isPressed = false;
  /** @type {View | undefined} the position searched */
  #view;
  #isOnBoard = false;
  /** @type {Info | undefined} */
  #latest;
  /** @type {Info[]} the best first */
  #lines = [];
  /** @type {Map<string, Info>} proven, by first move */
  #results = new Map();
  #redraw = onceAFrame(() => this.#draw());

  /** @type {(view: View, line: string[], shown: number) => void} */
  onPick = () => {};

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
    this.#list.onpointerdown = () => (this.#isPressed = true);
    this.#list.addEventListener("focusout", this.#redraw);
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        if (this.#isPressed) this.#redraw();
        this.#isPressed = false;
      });
    }
  }

  /**
   * @param {View | undefined} view the position about to be searched, if any
   * @param {string} heading
   */
  begin(view, heading) {
    [this.#view, this.#isOnBoard, this.#latest] = [view, view !== undefined, undefined];
    this.#lines = [];
    this.#results.clear();
    this.#list.replaceChildren();
    byId("readout-heading").textContent = heading;
    this.#draw();
  }

  /** Keeps the figures of a search whose move has been played. */
  keep() {
    this.#isOnBoard = false;
    this.#draw();
    this.#view = undefined;
  }

  /** @param {Info} info */
  hear(info) {
    const rank = Number(info.fields.multipv ?? 1);
    /** @param {Info} other */
    const isSameMove = (other) => other.pv[0] === info.pv[0];
    if (rank === 1) this.#latest = info;
    if (hasValue(info) && !this.#lines.slice(0, rank - 1).some(isSameMove)) {
      // A move that rises pushes the others down, until they get their own lines at this depth.
      const others = this.#lines.filter((other) => !isSameMove(other));
      this.#lines = others.toSpliced(rank - 1, 0, info).slice(0, Math.max(rank, this.#lines.length));
    }
    this.#redraw();
  }

  /** @param {Info} info */
  addResult(info) {
    this.#results.set(info.pv[0], info);
    this.#redraw();
  }

  #draw() {
    const fields = this.#latest?.fields ?? {};
    for (const name of ["depth", "value", "alpha", "beta"]) {
      byId(`info-${name}`).textContent = fields[name]?.replace("inf", "∞").replace("-", "−") ?? "–";
    }
    for (const name of ["nodes", "nps"]) {
      byId(`info-${name}`).textContent = fields[name] ? compact(Number(fields[name])) : "–";
    }
    // A proof of the same move says more than an estimate, but may lack the distance.
    const lines = this.#lines.map((info) => {
      const proof = this.#results.get(info.pv[0]);
      if (!proof) return info;
      return { fields: { ...proof.fields, ...(info.fields.mate && info.fields) }, wdl: info.wdl, pv: info.pv };
    });
    // A line must not change under a finger, or under the keyboard's focus.
    if (!this.#isPressed && !this.#list.querySelector(":focus-visible")) {
      this.#list.replaceChildren(...lines.map((info) => this.#row(info)));
    }
    if (!this.#view) return;
    // In an opening a value is a player's, whose colour is not settled.
    const rate = lines[0] && !this.#view.prompt ? winRate(lines[0]) : undefined;
    if (rate !== undefined) showWinRate(this.#view.to_move === "x" ? rate : 1 - rate);
    if (this.#isOnBoard) this.#board.label(this.#labels(this.#view, lines));
  }

  /**
   * @param {View} view
   * @param {Info[]} lines
   */
  #labels(view, lines) {
    /** @type {Map<string, import("./board.js").Label>} */
    const labels = new Map();
    for (const info of [...this.#results.values(), ...lines]) {
      const images = view.distinct_moves.find((cells) => cells.includes(info.pv[0])) ?? [];
      images.forEach((cell) => labels.set(cell, { ...verdict(info), isBest: info.pv[0] === lines[0]?.pv[0] }));
    }
    return labels;
  }

  /** @param {Info} info */
  #row(info) {
    const [{ kind, words }, view] = [verdict(info), this.#isOnBoard ? this.#view : undefined];
    const line = lineOfMoves(info.pv, view && ((shown) => this.onPick(view, info.pv, shown)));
    return html("li", {}, html("span", { class: "worth", "data-label": kind }, words), line);
  }
}
