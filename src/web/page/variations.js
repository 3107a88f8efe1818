// The study's tree of moves. The worker lays it out, and only the part in view is asked for and drawn.

import { byId, html, onceAFrame, showError } from "./dom.js";

/** The room of a node, in pixels. */
const [WIDTH, HEIGHT] = [58, 30];
/** So many rows and columns are drawn beyond each edge, ready for scrolling. */
const SPARE = 3;

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} lengths
 */
function placed(element, lengths) {
  Object.entries(lengths).forEach(([name, pixels]) => element.style.setProperty(name, `${pixels}px`));
  return element;
}

/**
 * The nearest place to scroll to that shows a node, the one before it and so many after it.
 * @type {(scrolled: number, room: number, index: number, size: number, ahead: number) => number}
 */
const showing = (scrolled, room, index, size, ahead) =>
  Math.min(Math.max(scrolled, (index + 1 + ahead) * size - room), (index - 1) * size);

export class Variations {
  #store;
  #frame = byId("variations");
  #sheet = byId("sheet");
  /** @type {Map<string, HTMLElement>} by what each was drawn from. A step changes few of them. */
  #drawn = new Map();
  /** Of the layout that is drawn. */
  #stamp = 0;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    this.#frame.onscroll = onceAFrame(() => this.#draw());
    new ResizeObserver(() => this.#follow()).observe(this.#frame);
    store.listen((cause) => (cause === "comment" ? this.#draw() : this.#follow()));
  }

  #follow() {
    const frame = this.#frame;
    if (this.#store.counts.studies === 0 || frame.clientWidth === 0) return;
    const { rows, columns, row, column } = this.#store.view.tree;
    placed(this.#sheet, { width: columns * WIDTH, height: rows * HEIGHT });
    frame.scrollTo(
      showing(frame.scrollLeft, frame.clientWidth, column, WIDTH, 3),
      showing(frame.scrollTop, frame.clientHeight, row, HEIGHT, 1),
    );
    this.#draw();
  }

  async #draw() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#frame;
    /** @type {(scrolled: number, room: number, size: number) => {start: number, end: number}} */
    const range = (scrolled, room, size) => ({
      start: Math.max(0, Math.floor(scrolled / size) - SPARE),
      end: Math.max(0, Math.ceil((scrolled + room) / size) + SPARE),
    });
    const [rows, columns] = [range(scrollTop, clientHeight, HEIGHT), range(scrollLeft, clientWidth, WIDTH)];
    const part = await this.#store.channel.ask("tree", { rows, columns }).catch(showError);
    if (!part) return;
    const [{ tree }, old] = [this.#store.view, this.#drawn];
    [this.#drawn, this.#stamp] = [new Map(), part.stamp];
    /** @type {(source: unknown, make: () => HTMLElement) => void} */
    const show = (source, make) => {
      const key = JSON.stringify(source);
      this.#drawn.set(key, old.get(key) ?? this.#sheet.appendChild(make()));
      old.delete(key);
    };
    for (const [column, parent, row] of part.stems) {
      const box = { left: (column - 0.5) * WIDTH, top: (parent + 0.5) * HEIGHT, height: (row - parent) * HEIGHT };
      show(box, () => placed(html("i"), { ...box, width: WIDTH / 2 + 4 }));
    }
    for (const node of part.nodes) {
      const isCurrent = node.row === tree.row && node.column === tree.column;
      show([node, isCurrent], () => this.#button(node, isCurrent));
    }
    old.forEach((element) => element.remove());
  }

  /**
   * @param {TreeNode} node
   * @param {boolean} isCurrent
   */
  #button({ row, column, ply, action, side, is_first, is_on_line, is_folded, has_comment }, isCurrent) {
    const name = action ?? (column === 0 ? "start" : "note");
    const words = [action && ply, name, has_comment && "with a comment", is_folded && "with folded variations"];
    const attributes = {
      tabindex: -1,
      "aria-label": words.filter(Boolean).join(" "),
      "aria-current": isCurrent,
      "data-name": name,
      "data-side": action && side,
      "data-first": is_first,
      "data-on-line": is_on_line,
      "data-folded": is_folded,
      "data-comment": has_comment,
    };
    const button = html("button", attributes, action ? html("small", {}, String(ply)) : "", name);
    button.onclick = () => {
      this.#frame.focus({ preventScroll: true });
      this.#store.order({ do: "pick", stamp: this.#stamp, row, column });
    };
    return placed(button, { left: column * WIDTH, top: row * HEIGHT });
  }
}
