// Saving the study as a file, and the list of those that this browser keeps.

import { button, byId, clearError, download, html, set, showError } from "./dom.js";

const STATUS = {
  linked: "The page’s address holds all of this game.",
  behind: "Keeping…",
  kept: "Kept in this browser. A link holds only the current line.",
  unstored: "Not kept: this browser’s storage is full or switched off.",
};

/** @param {import("./store.js").Store} store */
export function startSaving(store) {
  const { keeper } = store;
  const [box, encoding] = [byId("kept-box", HTMLDetailsElement), byId("lib-encoding", HTMLInputElement)];
  /** @param {string | null} text */
  const tell = (text) => byId("left-out").replaceChildren(...(text ? [html("li", {}, text)] : []));

  /** @param {"sgf" | "lib"} format */
  const save = async (format) => {
    const { bytes, left_out } = await store.write(format, format === "lib" ? encoding.value : "");
    const type = format === "sgf" ? "application/x-go-sgf" : "application/octet-stream";
    download(`${keeper.name.replace(/\.\w+$/, "") || "study"}.${format}`, type, bytes);
    clearError();
    tell(left_out);
  };
  button("save-study").onclick = () => save("sgf").catch(showError);
  button("save-lib").onclick = () => save("lib").catch(showError);

  /** @param {Card} card */
  const item = ({ id, title, time }) => {
    const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const open = html("button", { class: "open", "aria-current": id === keeper.id }, title, html("small", {}, when));
    const remove = html("button", { class: "remove", hidden: id === keeper.id }, "Remove");
    open.onclick = () => store.reopen(id);
    remove.onclick = ({ detail }) => {
      if (!remove.dataset.isAsked) return void (set(remove, { "data-is-asked": true }).textContent = "For good?");
      if (detail < 2) keeper.shelf.remove(id).then(list, showError);
    };
    return html("li", {}, open, remove);
  };
  const list = async () => {
    if (box.open) byId("kept").replaceChildren(...(await keeper.shelf.list()).map(item));
  };
  box.ontoggle = onfocus = list;

  let shown = "";
  keeper.onChange = () => {
    if (shown === keeper.id + keeper.status) return;
    shown = keeper.id + keeper.status;
    set(byId("keeping"), { "data-status": keeper.status }).textContent = STATUS[keeper.status];
    tell(null);
    list();
  };
}
