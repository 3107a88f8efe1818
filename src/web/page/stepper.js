// Steps through minimax or alpha-beta, forwards and backwards.

import { Cancelled, Channel } from "./channel.js";
import { button, byId, download, enable, html, isTaken, set, showError } from "./dom.js";
import { EXERCISE, USUAL } from "./link.js";
import { showPseudocode } from "./pseudocode.js";
import { Tree } from "./tree.js";

/** Between steps when they run by themselves, in ms. */
const PACE = 900;

export class Stepper {
  #store;
  #channel = new Channel();
  #painter = new Channel();
  /** The exercise that is shown, refused or being searched. */
  #asked = "";
  /** @type {{film: Film, tree: Tree} | undefined} the answer to that, and never to an earlier one */
  #shown;
  #timer = 0;
  #slider = byId("step", HTMLInputElement);

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    const usual = Object.fromEntries(EXERCISE.map((key) => [key, USUAL[key]]));
    for (const example of byId("examples").querySelectorAll("button")) {
      const { value: subject, dataset } = example;
      example.onclick = () =>
        store.change({ ...usual, subject, search: dataset.search ?? store.state.search, step: "1" });
      store.listen(() => set(example, { "aria-pressed": String(subject === store.state.subject.trim()) }));
    }
    /** @type {Record<string, {key: string, target: () => number}>} */
    const buttons = {
      "step-first": { key: "Home", target: () => 0 },
      "step-back": { key: "ArrowLeft", target: () => this.#step - 1 },
      "step-next": { key: "ArrowRight", target: () => this.#step + 1 },
      "step-last": { key: "End", target: () => Infinity },
      "step-over": { key: "o", target: () => this.#next((frame, now) => frame.node === now) },
      "step-cut": { key: "c", target: () => this.#next((frame) => frame.skips) },
    };
    for (const [id, { key, target }] of Object.entries(buttons)) {
      button(id).onclick = () => {
        this.#run(false);
        this.#goTo(target());
      };
      document.addEventListener("keydown", (event) => {
        if (event.key !== key || isTaken(event) || store.state.tab !== "steps") return;
        event.preventDefault();
        button(id).click();
      });
    }
    button("step-run").onclick = () => this.#run(!this.#timer && this.#shown !== undefined);
    button("save-tree").onclick = () => this.#save().catch(showError);
    this.#slider.oninput = () => this.#goTo(this.#slider.valueAsNumber - 1);
    new ResizeObserver(() => this.#shown?.tree.draw(this.#step)).observe(byId("tree"));
    store.listen(() => this.#update());
  }

  get #step() {
    return Number(this.#store.state.step) - 1;
  }

  get #exercise() {
    const { state, view } = this.#store;
    const fields = Object.fromEntries(EXERCISE.map((key) => [key, state[key]]));
    return { ...fields, symmetry: state.symmetry === "on", position: view.position, rule: view.rule };
  }

  get #hasWindow() {
    return this.#store.state.search.toLowerCase() === "alphabeta";
  }

  /**
   * The next step that is wanted, or the last. From a node's last step, its parent counts as the current node.
   * @param {(frame: Frame, current: number) => boolean} isWanted
   */
  #next(isWanted) {
    const { steps, nodes } = this.#shown?.film ?? { steps: [], nodes: [] };
    const now = steps.at(this.#step);
    const current = now && (now.returns ? nodes[now.node].parent : now.node);
    const found = steps.findIndex((frame, step) => step > this.#step && isWanted(frame, current ?? 0));
    return found < 0 ? Infinity : found;
  }

  /** @param {boolean} isOn */
  #run(isOn) {
    clearInterval(this.#timer);
    if (isOn && this.#step + 1 === this.#shown?.film.steps.length) this.#goTo(0);
    this.#timer = isOn ? setInterval(() => this.#goTo(this.#step + 1), PACE) : 0;
    button("step-run").textContent = isOn ? "Pause" : "Run";
  }

  async #update() {
    this.#run(false);
    if (this.#store.state.tab !== "steps") return;
    set(byId("exercise"), { "data-search": this.#store.state.search });
    const exercise = this.#exercise;
    if (this.#asked === JSON.stringify(exercise)) return this.#goTo(this.#step);
    this.#asked = JSON.stringify(exercise);
    this.#channel.cancel();
    this.#clear("");
    try {
      const film = await this.#channel.ask("steps", exercise);
      this.#shown = { film, tree: new Tree(film, this.#hasWindow) };
      const isMaxO = film.board && (film.board.to_move === "o") === (film.nodes[0].role === "max");
      set(byId("steps-panel"), { "data-tree": !film.board, "data-max": isMaxO ? "o" : "x" });
      byId("walk-warnings").replaceChildren(...film.warnings.map((warning) => html("li", {}, warning)));
      this.#goTo(this.#step);
    } catch (error) {
      if (error instanceof Error && !(error instanceof Cancelled)) this.#clear(error.message);
    }
  }

  /**
   * Takes the answer off the screen.
   * @param {string} refusal why there will be no other, if that is so
   */
  #clear(refusal) {
    this.#shown = undefined;
    document.querySelectorAll("[data-answer]").forEach((each) => each.replaceChildren());
    document.querySelectorAll(".refusal").forEach((each) => (each.textContent = refusal));
    byId("walk-title").textContent = refusal ? "No search to show" : "Searching…";
    byId("walk")
      .querySelectorAll(".toolbar button")
      .forEach(({ id }) => enable(id, false));
    showPseudocode(this.#store.state);
    enable("save-tree", !refusal);
    Object.assign(this.#slider, { max: 1, value: 1 });
    if (refusal) set(byId("steps-panel"), { "data-tree": false });
  }

  /** @param {number} target */
  #goTo(target) {
    if (!this.#shown) return;
    const [{ film, tree }, hasWindow] = [this.#shown, this.#hasWindow];
    const last = film.steps.length - 1;
    const step = Math.max(0, Math.min(last, target));
    const frame = film.steps[step];
    if (step === last && this.#timer) this.#run(false);
    if (step !== this.#step) this.#store.noteStep(step + 1);
    const folding = tree.isWhole ? "" : " Finished branches are folded away.";
    const texts = {
      "walk-title": film.title,
      "walk-setting": film.setting + folding,
      "step-count": `${step + 1} / ${last + 1}`,
      sentence: frame.text,
      "walk-conclusion": step === last ? film.conclusion.join(" ") : "",
      "step-v": frame.v,
      "step-alpha": hasWindow ? frame.alpha : "–",
      "step-beta": hasWindow ? frame.beta : "–",
      "step-nodes": frame.visited.toLocaleString("en"),
    };
    Object.entries(texts).forEach(([id, text]) => (byId(id).textContent = text));
    set(byId("sentence"), { "data-cut": frame.skips });
    enable("step-run", true);
    Object.assign(this.#slider, { max: last + 1, value: step + 1 });
    ["step-first", "step-back"].forEach((id) => enable(id, step > 0));
    ["step-next", "step-last", "step-over", "step-cut"].forEach((id) => enable(id, step < last));
    showPseudocode(this.#store.state, frame, film.nodes[frame.node].role);
    tree.draw(step);
  }

  async #save() {
    if (button("save-tree").hasAttribute("aria-disabled")) return;
    download("search.svg", "image/svg+xml", await this.#painter.ask("picture", this.#exercise));
  }
}
