// Draws a search as it stands at one step.

import { byId, svg } from "./dom.js";
import { Layout } from "./layout.js";

/** @typedef {import("./layout.js").Place} Place */

const TEXT_WIDTH = 84;
const LEAF_WIDTH = 46;
const LINE = 17;
const GAP = { across: 12, down: 28 };
const MARGIN = { left: 56, right: 36, top: 16 };
/** A board of up to this many cells a side is drawn in its node, in a square of this size. */
const MOST_SIDE = 7;
const BOARD_SIZE = 48;
const PADDING = 6;
/** How far a tree may shrink or grow to fit its frame. Past that it scrolls. */
const SCALES = { least: 0.72, most: 1.35 };

export class Tree {
  #film;
  #layout;
  #hasWindow;
  /** @type {number[][]} the steps of each node */
  #steps;
  /** @type {Film["board"]} */
  #board;
  #width;
  #height;
  #pitch;

  /**
   * @param {Film} film
   * @param {boolean} hasWindow
   */
  constructor(film, hasWindow) {
    const { board, nodes } = film;
    this.#film = film;
    this.#hasWindow = hasWindow;
    this.#layout = new Layout(nodes);
    this.#steps = nodes.map(() => []);
    film.steps.forEach(({ node }, step) => this.#steps[node].push(step));
    const isSmall = board && Math.max(board.columns, board.cells.length / board.columns) <= MOST_SIDE;
    this.#board = isSmall ? board : null;
    this.#width = TEXT_WIDTH + (this.#board ? BOARD_SIZE : 0);
    this.#height = LINE * (hasWindow || board ? 3 : 2) + 10;
    // Leaves that are short numbers may stand close, unless that would bring wider nodes as close.
    const { children } = this.#layout;
    const isTight = nodes.every(({ leaf }, node) => children[node].length > 1 || (leaf !== null && leaf.length <= 4));
    this.#pitch = GAP.across + (!board && isTight && this.#layout.isWhole ? LEAF_WIDTH : this.#width);
  }

  get isWhole() {
    return this.#layout.isWhole;
  }

  /** @param {number} step */
  draw(step) {
    const { nodes, steps } = this.#film;
    const current = steps[step].node;
    const isLast = step === steps.length - 1;
    const frame = byId("tree");
    const room = Math.floor((frame.clientWidth / SCALES.least - MARGIN.left - MARGIN.right) / this.#pitch);
    // At the end, a folded tree opens along the best line.
    const focus = isLast ? nodes.findLastIndex((node) => node.is_best) : current;
    const { columns, places: all } = this.#layout.places(focus, step, room);
    const places = new Map(all.map((place) => [place.node, place]));
    const path = new Set(this.#layout.path(current));
    const [edges, boxes] = [svg("g"), svg("g")];
    for (const place of places.values()) {
      const { parent, first, is_pruned, is_best } = nodes[place.node];
      const state = first > step ? "ahead" : is_pruned ? "pruned" : path.has(place.node) ? "open" : "done";
      const marks = { "data-state": state, "data-best": is_best && isLast };
      const above = parent === null ? undefined : places.get(parent);
      if (above) edges.append(svg("path", { class: "edge", d: this.#edge(above, place), ...marks }));
      boxes.append(this.#node(place, step, { ...marks, "aria-current": place.node === current }));
    }
    const { rows } = this.#layout;
    const width = MARGIN.left + columns * this.#pitch + MARGIN.right;
    const height = 2 * MARGIN.top + rows * (this.#height + GAP.down) - GAP.down;
    const roles = Array.from({ length: rows }, (_, row) => {
      const role = (row % 2 === 0) === (nodes[0].role === "max") ? "max" : "min";
      const y = this.#top({ node: 0, row, column: 0 }).y + LINE;
      return svg("text", { class: "role", "data-role": role, x: 22, y }, role.toUpperCase());
    });
    const fit = Math.min((frame.clientWidth - 4) / width, (frame.clientHeight - 4) / height);
    const scale = Math.max(SCALES.least, Math.min(SCALES.most, fit));
    const size = { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale };
    frame.replaceChildren(
      svg("svg", { ...size, role: "img", "aria-label": "The search tree" }, ...roles, edges, boxes),
    );
    reveal(frame, boxes.querySelector("[aria-current]"));
    const bestMove = isLast && nodes.find(({ parent, is_best }) => parent === 0 && is_best);
    if (bestMove) reveal(frame, boxes.querySelector(`[data-best][data-name="${bestMove.name}"]`));
  }

  /** @param {Place} place */
  #top({ column, row }) {
    return { x: MARGIN.left + (column + 0.5) * this.#pitch, y: MARGIN.top + row * (this.#height + GAP.down) };
  }

  /**
   * @param {Place} parent
   * @param {Place} child
   */
  #edge(parent, child) {
    const [from, to] = [this.#top(parent), this.#top(child)];
    const middle = to.y - GAP.down / 2;
    return `M${from.x} ${from.y + this.#height}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${to.y}`;
  }

  /**
   * @param {Place} place
   * @param {number} step
   * @param {import("./dom.js").Attributes} marks
   */
  #node(place, step, marks) {
    const { name, role, leaf, first, is_pruned } = this.#film.nodes[place.node];
    const frame = this.#film.steps[this.#steps[place.node].findLast((own) => own <= step) ?? -1];
    const { x, y } = this.#top(place);
    const isNumber = !this.#film.board && leaf !== null;
    const [width, height] = isNumber ? [this.#pitch - GAP.across, 2 * LINE + 10] : [this.#width, this.#height];
    const transform = `translate(${x} ${y})`;
    const group = svg("g", { class: "node", "data-name": name, "data-role": role, transform, ...marks });
    group.append(svg("rect", { class: "box", x: -width / 2, width, height, rx: 8 }));
    /** @type {(words: string, line: number, kind: string) => void} */
    const write = (words, line, kind) => {
      const indent = this.#board ? BOARD_SIZE + PADDING : 0;
      const room = width - indent - PADDING;
      // Long numbers are squeezed into their box.
      const squeeze = words.length * 6.4 > room && { textLength: room, lengthAdjust: "spacingAndGlyphs" };
      group.append(svg("text", { class: kind, x: indent / 2, y: line * LINE, ...squeeze }, words));
    };
    if (place.before) group.append(svg("text", { class: "more", x: -width / 2 - 16, y: 3 * LINE }, `+${place.before}`));
    if (place.after) group.append(svg("text", { class: "more", x: width / 2 + 20, y: 3 * LINE }, `+${place.after}`));
    // A board's moves are not known before the search comes to them, but a tree of numbers is given whole.
    if (first > step && this.#film.board) return group;
    write(name, 1, "name");
    if (this.#board) group.append(this.#miniature(this.#board, place.node));
    if (isNumber) write(leaf, 2, "number");
    else if (frame) write(/^[≤≥]/.test(frame.v) ? `v ${frame.v}` : `v = ${frame.v}`, 2, "value");
    else if (is_pruned && first <= step) write("pruned", 2, "window");
    if (frame && !isNumber && leaf) write(leaf, 3, "window");
    else if (frame && !isNumber && this.#hasWindow) write(`α ${frame.alpha}  β ${frame.beta}`, 3, "window");
    if (frame?.skips) {
      const [x, y] = [width / 2 - 14, -1];
      const badge = svg("rect", { x: x - 14, y: y - 7, width: 28, height: 14, rx: 7 });
      group.append(svg("g", { class: "cut" }, badge, svg("text", { x, y: y + 3.5 }, "cut")));
    }
    return group;
  }

  /**
   * @param {NonNullable<Film["board"]>} board
   * @param {number} node
   */
  #miniature({ columns, cells, to_move }, node) {
    const moves = this.#layout
      .path(node)
      .slice(1)
      .map((each) => this.#film.nodes[each].name);
    const rows = cells.length / columns;
    const side = BOARD_SIZE / Math.max(columns, rows);
    const transform = `translate(${PADDING - this.#width / 2} ${(this.#height - rows * side) / 2}) scale(${side})`;
    const group = svg("g", { class: "miniature", transform });
    cells.forEach(([name, given], index) => {
      const [x, y, ply] = [index % columns, Math.floor(index / columns), moves.indexOf(name)];
      const stone = given ?? (ply < 0 ? null : (ply % 2 === 0) === (to_move === "x") ? "x" : "o");
      const isLast = name === moves.at(-1);
      group.append(svg("rect", { x: x + 0.04, y: y + 0.04, width: 0.92, height: 0.92, rx: 0.15, "data-last": isLast }));
      if (stone === "x") group.append(svg("path", { d: `M${x + 0.27} ${y + 0.27}l.46 .46m0 -.46l-.46 .46` }));
      if (stone === "o") group.append(svg("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.25 }));
    });
    return group;
  }
}

/**
 * Scrolls the frame, and not the page, until the node is in it.
 * @param {HTMLElement} frame
 * @param {Element | null} node
 */
function reveal(frame, node) {
  if (!node) return;
  const [outer, inner, room] = [frame.getBoundingClientRect(), node.getBoundingClientRect(), 48];
  frame.scrollLeft += Math.min(0, inner.left - room - outer.left) + Math.max(0, inner.right + room - outer.right);
  frame.scrollTop += Math.min(0, inner.top - room - outer.top) + Math.max(0, inner.bottom + room - outer.bottom);
}
