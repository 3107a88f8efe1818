// Where the nodes of a search stand, in columns and rows.

/** A tree with more leaves than this shows only the way to the current node, and the children along it. */
const MOST_LEAVES = 40;
const SIBLINGS = { least: 3, most: 7 };

/** @typedef {{node: number, column: number, row: number, before?: number, after?: number}} Place */

export class Layout {
  #nodes;
  /** @type {number[][]} */
  children;
  /** @type {Place[] | undefined} every node's, if the tree is small enough to draw whole */
  #whole;
  #leaves = 0;
  rows = 0;

  /** @param {FilmNode[]} nodes */
  constructor(nodes) {
    this.#nodes = nodes;
    this.children = nodes.map(() => []);
    const plies = nodes.map(() => 0);
    nodes.forEach(({ parent }, node) => {
      if (parent === null) return;
      this.children[parent].push(node);
      plies[node] = plies[parent] + 1;
    });
    this.rows = 1 + Math.max(...new Set(plies));
    const leaves = this.children.filter((children) => children.length === 0).length;
    if (leaves <= MOST_LEAVES && nodes.every(({ unlisted }) => unlisted === 0)) this.#place(0, 0, (this.#whole = []));
  }

  get isWhole() {
    return this.#whole !== undefined;
  }

  /**
   * The nodes from the root to this one.
   * @param {number} node
   * @returns {number[]}
   */
  path(node) {
    const { parent } = this.#nodes[node];
    return parent === null ? [node] : [...this.path(parent), node];
  }

  /**
   * @param {number} focus the node whose branch is shown, if the tree is folded
   * @param {number} step
   * @param {number} room how many columns fit in the frame
   * @returns {{columns: number, places: Place[]}}
   */
  places(focus, step, room) {
    if (this.#whole) return { columns: this.#leaves, places: this.#whole };
    const columns = Math.max(SIBLINGS.least, Math.min(SIBLINGS.most, room));
    const path = this.path(focus);
    const rows = path.map((parent, ply) => {
      const all = this.children[parent];
      const latest = all.findLastIndex((node) => this.#nodes[node].first <= step && !this.#nodes[node].is_pruned);
      const middle = ply + 1 < path.length ? all.indexOf(path[ply + 1]) : latest;
      const first = Math.max(0, Math.min(all.length - columns, middle - (columns >> 1)));
      const shown = all.slice(first, first + columns);
      return shown.map((node, index) => ({
        node,
        row: ply + 1,
        column: index + (columns - shown.length) / 2,
        before: index === 0 ? first : 0,
        after: index === shown.length - 1 ? all.length - first - shown.length + this.#nodes[parent].unlisted : 0,
      }));
    });
    return { columns, places: [{ node: 0, row: 0, column: (columns - 1) / 2 }, ...rows.flat()] };
  }

  /**
   * Gives each leaf a column of its own, and centres a parent over its children.
   * @param {number} node
   * @param {number} row
   * @param {Place[]} places
   * @returns {number} the column
   */
  #place(node, row, places) {
    const below = this.children[node].map((child) => this.#place(child, row + 1, places));
    const column = below.length > 0 ? (below[0] + below[below.length - 1]) / 2 : this.#leaves++;
    places.push({ node, row, column });
    return column;
  }
}
