// Opens a board or game in any format: pasted, dropped or chosen.

import { button, byId, html, showError, showNotices } from "./dom.js";

const LARGEST_FILE = 64 << 20;

export class Importer {
  #store;
  #text = byId("game-text", HTMLTextAreaElement);
  /** @type {File | undefined} stands in for the text, until that is edited */
  #file;
  #form = byId("import", HTMLFormElement);
  #box = byId("import-box", HTMLDetailsElement);
  #games = byId("games", HTMLSelectElement);
  /** @type {Set<EventTarget | null>} the fields that were set since the last reading, and so are meant for the next */
  #fresh = new Set();

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    const picker = byId("file", HTMLInputElement);
    this.#form.oninput = ({ target }) => this.#fresh.add(target);
    this.#text.oninput = () => this.#file && this.#choose(undefined);
    this.#text.onpaste = () => {
      const { selectionStart, selectionEnd, textLength } = this.#text;
      if (selectionEnd - selectionStart === textLength) this.#choose(undefined);
    };
    this.#form.onsubmit = () => void this.#read();
    this.#games.onchange = () => {
      byId("game-number", HTMLInputElement).value = this.#games.value;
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
      if (!store.isFree || (event.target instanceof Element && event.target.matches("input, textarea"))) return;
      this.#text.value = event.clipboardData?.getData("text") ?? "";
      this.#choose(undefined);
      this.#read();
    };
    let tab = "";
    store.listen(() => {
      const { state, view } = store;
      // With no game there is nothing else to do in Review.
      if (state.tab !== tab) this.#box.open = state.tab === "review" && !state.moves && view.start === view.board;
      tab = state.tab;
      this.#games.hidden = store.remarks.games.length < 2 || !store.isFree;
    });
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
    if (!this.#store.isFree) await this.#store.change({ tab: "study" });
    await this.#read();
  }

  async #read() {
    const file = this.#file ?? new Blob([this.#text.value]);
    const { encoding = "", ...reading } = /** @type {Record<string, string>} */ (
      Object.fromEntries(new FormData(this.#form))
    );
    this.#fresh.clear();
    showNotices([]);
    if (file.size > LARGEST_FILE) return showError(`the file is too large: expected at most ${LARGEST_FILE >> 20} MiB`);
    button("read").textContent = "Opening…";
    // What was pasted is text already, and reaches the reader in UTF-8.
    const command = /** @type {const} */ ({ do: "read", ...reading, encoding: this.#file ? encoding : "" });
    const isRead = await this.#store.change({ command, file, name: this.#file?.name, isSettingUp: false });
    button("read").textContent = "Open";
    const { games, has_loss } = this.#store.remarks;
    // A field may mend a fault or a loss.
    this.#box.open = !isRead || has_loss;
    if (!isRead) return;
    byId("lib-encoding", HTMLInputElement).value = command.encoding;
    this.#games.replaceChildren(...games.map((title, at) => html("option", { value: at + 1 }, `${at + 1}. ${title}`)));
    this.#games.value = String(Number(reading.number) || 1);
  }
}
