// The page's one state. A change takes effect only once the engine has accepted the game that it leads to.

import { clearError, showError } from "./dom.js";
import { dropUnwrittenLink, EXERCISE, parseLink, USUAL, writeLink } from "./link.js";

/**
 * @typedef {import("./link.js").Settings & {record: string | null, isSettingUp: boolean}} State
 * @typedef {Partial<State>} Patch
 * @typedef {"play" | "engine" | "person" | "typing" | "console" | "link"} Cause
 * `play` is a person's move or new game, which the engine answers. `person` is any other use of a control.
 */

/** The settings that the engine judges. */
const JUDGED = /** @type {const} */ (["start", "rule", "moves", "at", "level"]);

export class Store {
  /** @type {State} */
  state = { ...USUAL, record: null, isSettingUp: false };
  /** @type {View | undefined} */
  #view;
  /** @type {((cause: Cause) => void)[]} */
  #listeners = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  channel;

  /** @param {import("./channel.js").Channel} channel one that never searches, so that it answers at once */
  constructor(channel) {
    this.channel = channel;
  }

  get view() {
    if (!this.#view) throw new Error("the engine has not started yet");
    return this.#view;
  }

  /** @returns {GameText} */
  get game() {
    const { start, rule, moves, at, record } = this.state;
    return { start, rule, moves, at, record };
  }

  /** Whether the side to move is one that the engine plays, in a part of the page where it does. */
  get isEnginesTurn() {
    const { you, tab, isSettingUp } = this.state;
    const isPlaying = ["play", "console"].includes(tab) && !isSettingUp && !this.view.outcome;
    return isPlaying && you !== "both" && you !== this.view.to_move;
  }

  /** @param {(cause: Cause) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** Shows what the address holds. If that is bad, the game stays as it was, or is the usual one at first. */
  async followLink() {
    dropUnwrittenLink();
    const [hash, record] = [location.hash, typeof history.state === "string" ? history.state : null];
    if (await this.change(() => ({ ...parseLink(hash), record, isSettingUp: false }), "link")) return;
    if (this.#view) return writeLink(this.state, false);
    await this.#apply({});
    this.#tell("link");
  }

  /**
   * Changes are made in the order asked, so a patch that depends on the state should be a function.
   * @param {Patch | (() => Patch | undefined | Promise<Patch | undefined>)} patch
   * @param {Cause} [cause]
   * @returns {Promise<boolean>} whether it was made
   */
  change(patch, cause = "person") {
    const made = this.#queue.then(async () => {
      const before = this.state;
      try {
        const changes = typeof patch === "function" ? await patch() : patch;
        if (!changes) return false;
        await this.#apply(changes);
      } catch (error) {
        showError(cause === "link" && error instanceof Error ? `This link is faulty: ${error.message}` : error);
        return false;
      }
      writeLink(this.state, cause !== "link" && cause !== "typing" && loses(before, this.state));
      if (cause !== "engine" && cause !== "console") clearError();
      this.#tell(cause);
      return true;
    });
    this.#queue = made.catch(showError);
    return made;
  }

  /**
   * For the stepper's place, which changes often and concerns nobody else.
   * @param {number} step
   */
  noteStep(step) {
    this.state = { ...this.state, step: String(step) };
    writeLink(this.state, false);
  }

  /** @param {Patch} changes */
  async #apply(changes) {
    const { start, rule, moves, at, level } = { ...this.state, ...changes };
    const isKnown = JUDGED.every((key) => (changes[key] ?? this.state[key]) === this.state[key]);
    const view =
      (isKnown && this.#view) || (await this.channel.ask("view", { game: { start, rule, moves, at }, level }));
    const [old, state] = [this.state, { ...this.state, ...changes }];
    Object.assign(state, { start: view.start, rule: view.rule, moves: view.moves.join(" ") });
    Object.assign(state, { at: view.at < view.moves.length ? String(view.at) : "", level: String(Number(level)) });
    if (changes.record === undefined && view.start !== old.start) state.record = null;
    if (state.tab !== "play") state.isSettingUp = false;
    const isNewSearch =
      [...EXERCISE, /** @type {const} */ ("rule")].some((key) => state[key] !== old[key]) ||
      (!state.subject && view.position !== this.#view?.position);
    if (isNewSearch) state.step = changes.step ?? USUAL.step;
    [this.state, this.#view] = [state, view];
  }

  /** @param {Cause} cause */
  #tell(cause) {
    this.#listeners.forEach((listener) => listener(cause));
  }
}

/**
 * Whether a change drops or alters something of a person's, which Back must then restore.
 * @param {State} old
 * @param {State} state
 */
function loses(old, state) {
  const keepsMoves = old.record
    ? state.moves === old.moves
    : !old.moves || `${state.moves} `.startsWith(`${old.moves} `);
  const keepsRecord = !old.record || state.record === old.record;
  const keepsSubject = !old.subject || state.subject === old.subject;
  return state.start !== old.start || !keepsMoves || !keepsRecord || !keepsSubject;
}

/**
 * The patch that plays a move after the first `at` of these. Later moves are kept only if it is the next of them.
 * @param {{moves: string[], at: number}} game
 * @param {string} cell
 * @returns {Patch}
 */
export function moveAt({ moves, at }, cell) {
  if (moves[at] === cell) return { at: String(at + 1) };
  return { moves: [...moves.slice(0, at), cell].join(" "), at: "" };
}
