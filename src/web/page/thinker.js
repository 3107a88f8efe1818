// Decides what the engine searches next: its own move, or the position for a person to study.

import { isGo } from "./engine.js";
import { showWinRate } from "./readout.js";

/**
 * @typedef {import("./info.js").Info} Info
 * @typedef {{purpose: "move" | "analysis" | "typed", isStopped: boolean, occasion?: string}} Task
 */

/** Less than the engine's default, since a browser must clear all of it before the first search. */
const HASH = 32;
const FULL_LEVEL = "6";
const BEST_FEW = 3;
/** Up to this many empty cells `best` gives exact distances, and up to the second the solver is worth a try. */
const MOST_WITH_DISTANCES = 16;
const MOST_TO_SOLVE = 49;
const NODES_FOR_A_PROOF = 300_000;
const MOST_FAILED_PROOFS = 2;
/** The least time that a move takes in a game that the engine plays alone, in ms. */
const PACE = 400;

/** @param {View} view */
const actor = ({ prompt, to_move }) => prompt?.actor ?? to_move.toUpperCase();

export class Thinker {
  #engine;
  #store;
  #readout;
  /** @type {Task | undefined} */
  #task;

  onActivity = () => {};

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {import("./store.js").Store} store
   * @param {import("./readout.js").Readout} readout
   */
  constructor(engine, store, readout) {
    this.#engine = engine;
    this.#store = store;
    this.#readout = readout;
  }

  get purpose() {
    return this.#task?.purpose;
  }

  /** A search for a move goes on for as long as this stays the same. */
  get #occasion() {
    const { view, state } = this.#store;
    return [
      view.command,
      view.command_opening,
      state.rule,
      state.you,
      state.isSettingUp,
      ["play", "console"].includes(state.tab),
    ].join();
  }

  /** Ends the search, and ignores its answer. */
  #cancel() {
    this.#task = undefined;
    this.#engine.stop();
  }

  /** Ends the search, and plays its move if it was for one. */
  stop() {
    if (this.#task) this.#task.isStopped = true;
    this.#engine.stop();
  }

  /**
   * The engine moves only in answer to a move or a new game, so looking at a position never changes it.
   * @param {import("./store.js").Cause} cause
   */
  resume(cause) {
    const { view, state } = this.#store;
    if (this.#task?.purpose === "move" && this.#task.occasion === this.#occasion) return;
    const isAsked =
      cause === "play" ||
      (cause === "engine" && !(state.you === "none" && this.#task?.isStopped)) ||
      (cause === "link" && state.start === view.board && !state.moves);
    if (cause === "engine") this.#readout.keep();
    else this.#readout.begin(undefined, "Engine");
    if (view.outcome) showWinRate({ x: 1, o: 0, draw: 0.5 }[view.outcome]);
    else if (cause !== "engine") showWinRate(undefined);
    // After a typed line the engine is left as that person has set it.
    if (cause === "console") return;
    this.#cancel();
    if (state.isSettingUp || !["play", "study", "console"].includes(state.tab)) return;
    this.#engine.setPosition(view);
    if (isAsked && this.#store.isEnginesTurn) this.move();
    else if (state.analysis === "on" && !view.outcome) this.#analyse();
  }

  /** Searches for a move, and plays it. */
  async move() {
    const { view, state } = this.#store;
    if (view.outcome) return;
    const task = this.#begin("move", `Engine, for ${actor(view)}`, state.level);
    const paced = state.you === "none" && new Promise((resolve) => setTimeout(resolve, PACE));
    const cell = await this.#engine.go(`go movetime ${state.time}`, (info) => this.#hear(task, info));
    if (!task.isStopped) await paced;
    if (this.#task !== task) return;
    // A search that was ended by force before its first line has no move, so it needs the shortest that there is.
    const played = cell ?? (task.isStopped ? await this.#engine.go("go nodes 1") : undefined);
    /** @type {Command} */
    const command = { do: "play", actions: played ? [played] : [], shown: 1 };
    await this.#store.change(() => (played && this.#task === task ? { command } : undefined), "engine");
    if (this.#task === task) this.#task = undefined;
    this.onActivity();
  }

  /**
   * Sends a line from the console, which takes the engine over.
   * @param {string} line
   * @returns {Promise<GameText[]>} the engine's game before and after it, unless it only stops a search
   */
  async type(line) {
    if (/^stop$/i.test(line) && this.#task) {
      this.stop();
      return [];
    }
    if (this.purpose !== "typed") this.#cancel();
    const task = isGo(line) ? { purpose: /** @type {const} */ ("typed"), isStopped: false } : undefined;
    this.#task = task ?? this.#task;
    this.onActivity();
    const before = this.#engine.channel.ask("session");
    this.#engine.type(line).then(() => {
      if (this.#task === task) this.#task = undefined;
      this.onActivity();
    });
    return Promise.all([before, this.#engine.channel.ask("session")]);
  }

  async #analyse() {
    const { view } = this.#store;
    const task = this.#begin("analysis", `Best moves for ${actor(view)}`, FULL_LEVEL);
    const goesOn = () => this.#task === task && !task.isStopped;
    // Nothing can be proven while the colours may change.
    const empty = view.prompt ? Infinity : view.cells.filter((cell) => !cell.stone).length;
    const isEndgame = empty <= MOST_WITH_DISTANCES;
    const search = isEndgame ? "go" : `go solve nodes ${NODES_FOR_A_PROOF}`;
    let failures = 0;
    for (const [cell] of empty <= MOST_TO_SOLVE ? view.distinct_moves : []) {
      if (!goesOn() || failures === MOST_FAILED_PROOFS) break;
      let isProven = false;
      await this.#engine.go(`${search} searchmoves ${cell}`, (info) => {
        if (!info.fields.result || this.#task !== task) return;
        isProven = true;
        this.#readout.addResult(info);
      });
      if (!isProven) failures += 1;
    }
    if (goesOn()) {
      this.#engine.setOptions({ MultiPV: BEST_FEW });
      await this.#engine.go(isEndgame ? "go" : "go infinite", (info) => {
        this.#hear(task, info);
        // Only a search's last line has a result, and `go infinite` would then wait for nothing.
        if (info.fields.result && !isEndgame && goesOn()) this.stop();
      });
    }
    if (this.#task === task) this.#task = undefined;
    this.onActivity();
  }

  /**
   * @param {"move" | "analysis"} purpose
   * @param {string} heading
   * @param {string} level
   */
  #begin(purpose, heading, level) {
    this.#cancel();
    const task = (this.#task = { purpose, isStopped: false, occasion: this.#occasion });
    this.#engine.setPosition(this.#store.view);
    this.#engine.setOptions({ Search: "best", Trace: 0, Hash: HASH, Level: level, MultiPV: 1, UCI_ShowWDL: "true" });
    this.#readout.begin(this.#store.view, heading);
    this.onActivity();
    return task;
  }

  /**
   * @param {object} task
   * @param {Info} info
   */
  #hear(task, info) {
    if (this.#task === task) this.#readout.hear(info);
  }
}
