// Keeps the open study on the shelf, from the moment that it holds more than its link does.

import { showNotices } from "./dom.js";
import { Shelf, token } from "./shelf.js";

const COPIED =
  "Another tab has changed this study, so this tab’s is now kept as a copy. Both are under “Kept studies”.";
const UNSTORED = "This browser’s storage is full or switched off, so the study is lost when you leave. Save it as SGF.";

export class Keeper {
  shelf = new Shelf();
  /** The file that the study came from, if any. */
  name = "";
  /** Whether the shelf lacks its latest change. */
  isBehind = false;
  /** @type {Pick<Card, "id" | "stamp"> | undefined} */
  #card;

  onChange = () => {};

  constructor() {
    addEventListener("beforeunload", (event) => {
      if (this.isBehind || this.shelf.unstored.size > 0) event.preventDefault();
    });
  }

  get id() {
    return this.#card?.id;
  }

  get status() {
    if (!this.id) return "linked";
    if (this.shelf.unstored.has(this.id)) return "unstored";
    return this.isBehind ? "behind" : "kept";
  }

  /**
   * @param {Answers["study"]} outcome
   * @param {string} [name]
   * @param {Card} [card] if a new study came from the shelf
   */
  hear({ view, is_new, is_edited }, name, card) {
    if (is_new) [this.#card, this.name, this.isBehind] = [card, card?.name ?? name ?? "", false];
    if (this.#card) this.isBehind ||= is_edited;
    else if (!view.study.is_plain) [this.#card, this.isBehind] = [{ id: token(), stamp: "" }, true];
    this.onChange();
  }

  /**
   * @param {View} view
   * @param {Bytes} sgf
   */
  async keep({ study, board, rule }, sgf) {
    if (!this.#card) return;
    const [{ id, stamp }, { name, status }] = [this.#card, this];
    const title = [name, study.title, `${board} ${rule}`].filter(Boolean).join(" · ");
    this.#card = await this.shelf.put({ id, stamp, name, title, time: Date.now() }, sgf);
    this.isBehind = false;
    if (this.id !== id) showNotices([COPIED], true);
    if (this.status === "unstored" && status !== "unstored") showNotices([UNSTORED], true);
    this.onChange();
  }
}
