// Every protocol line in and out, and a field to type one.

import { button, byId, html, showError } from "./dom.js";

const MOST_LINES = 1000;
/** A flood of lines is drawn this often, in ms. */
const REDRAW = 50;

/**
 * @param {import("./store.js").Store} store
 * @param {import("./engine.js").Engine} engine
 * @param {import("./thinker.js").Thinker} thinker
 */
export function startConsole(store, engine, thinker) {
  const [log, field] = [byId("log"), byId("command", HTMLInputElement)];
  /** @type {[direction: string, line: string][]} */
  let undrawn = [];
  let timer = 0;
  /** @type {string[]} */
  const typed = [];
  let recalled = 0;

  const draw = () => {
    timer = 0;
    if (store.state.tab !== "console") return;
    const follows = log.scrollTop + log.clientHeight >= log.scrollHeight - 40;
    for (const [direction, line] of undrawn.splice(0).slice(-MOST_LINES)) {
      const kind = line.startsWith("info string error") ? "error" : line.startsWith("info") ? "info" : "answer";
      log.append(html("div", { class: direction === "in" ? "in" : `out ${kind}` }, line));
    }
    while (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
    if (follows) log.scrollTop = log.scrollHeight;
  };
  engine.onLine = (direction, line) => {
    if (undrawn.push([direction, line]) > 2 * MOST_LINES) undrawn = undrawn.slice(-MOST_LINES);
    timer ||= setTimeout(draw, REDRAW);
  };
  store.listen(draw);

  /** @param {string} line */
  const send = async (line) => {
    const [was, is] = await thinker.type(line);
    if (JSON.stringify(was) === JSON.stringify(is)) return;
    await store.order({ do: "follow", game: is }, "console");
  };
  byId("console-form").onsubmit = (event) => {
    event.preventDefault();
    const line = field.value.trim();
    if (!line) return;
    recalled = typed.push(line);
    field.value = "";
    log.scrollTop = log.scrollHeight;
    send(line).catch(showError);
  };
  field.onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(typed.length, recalled + step));
    field.value = typed[recalled] ?? "";
  };
  button("clear-log").onclick = () => log.replaceChildren();
}
