// The page's one state. The study itself is in a worker, and a change takes effect only once that has accepted it.

import { clearError, showError, showNotices } from "./dom.js";
import { Keeper } from "./keeper.js";
import { dropUnwrittenLink, EXERCISE, parseLink, USUAL, writeLink } from "./link.js";

/**
 * @typedef {import("./link.js").Settings & {isSettingUp: boolean}} State
 * @typedef {{command?: Command, file?: Blob, name?: string, card?: Card}} Order
 * @typedef {Partial<State> & Order} Patch one with a `start` and no command begins another study
 * @typedef {"play" | "engine" | "person" | "typing" | "comment" | "console" | "link"} Cause
 * `play` is a person's move or new game, which the engine answers. `person` is any other use of a control.
 */

/** @type {(state: GameText) => GameText} */
const gameOf = ({ start, rule, opening, moves, at }) => ({ start, rule, opening, moves, at });
/** @param {State} state */
const isFree = ({ tab }) => tab === "study" || tab === "review";

export class Store {
  /** @type {State} */
  state = { ...USUAL, isSettingUp: false };
  /** How many studies have been opened, and how many edits made. */
  counts = { studies: 0, edits: 0 };
  /** @type {Remarks} on the opening of this study */
  remarks = { warnings: [], has_loss: false, games: [] };
  /** @type {View | undefined} */
  #view;
  /** @type {((cause: Cause) => void)[]} */
  #listeners = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Whether the worker has failed, as a file too large for its memory can make it. */
  #isLost = false;
  channel;
  keeper = new Keeper();

  /** @param {import("./channel.js").Channel} channel one that never searches, so that it answers at once */
  constructor(channel) {
    this.channel = channel;
    channel.onFailure = () => (this.#isLost = true);
  }

  get view() {
    if (!this.#view) throw new Error("the engine has not started yet");
    return this.#view;
  }

  /** Whether a person is studying, and so moves for both sides and steps over an opening's decisions. */
  get isFree() {
    return isFree(this.state);
  }

  /** Whether the player to act is one that the engine plays, in a part of the page where it does. */
  get isEnginesTurn() {
    const { you, tab, isSettingUp } = this.state;
    const isPlaying = ["play", "console"].includes(tab) && !isSettingUp && !this.view.outcome;
    return isPlaying && you !== "both" && you !== this.view.actors[this.view.at];
  }

  /** @param {(cause: Cause) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** Shows what the address holds. If that is bad, the game stays as it was, or is the usual one at first. */
  async followLink() {
    dropUnwrittenLink();
    const [hash, held] = [location.hash, history.state];
    /** @type {unknown} */
    let trouble;
    const isFollowed = await this.change(async () => {
      const state = { ...parseLink(hash), isSettingUp: false };
      // An address whose settings were edited by hand still means this study.
      const isSame = this.#view && JSON.stringify(gameOf(state)) === JSON.stringify(gameOf(this.state));
      if (!held && isSame) return { ...state, command: { do: "look" } };
      const kept = held?.id && (await this.#fetch(held.id).catch((error) => void (trouble = error)));
      return kept ? { ...state, ...kept, command: { do: "restore", game: gameOf(state), end: held.end } } : state;
    }, "link");
    if (trouble) showError(trouble);
    if (isFollowed) return;
    if (this.#view) return this.#writeLink(false);
    await this.#apply(USUAL);
    this.#tell("link");
  }

  /** @param {string} id of a kept study */
  reopen(id) {
    return this.change(async () => ({ ...(await this.#fetch(id)), command: { do: "restore", end: [] } }));
  }

  /**
   * @param {Command} command
   * @param {Cause} [cause]
   */
  order(command, cause) {
    return this.change({ command }, cause);
  }

  /**
   * Changes are made in the order asked, so a patch that depends on the state should be a function.
   * @param {Patch | (() => Patch | undefined | Promise<Patch | undefined>)} patch
   * @param {Cause} [cause]
   * @returns {Promise<boolean>} whether it was made
   */
  change(patch, cause = "person") {
    return this.#enqueue(async () => {
      const [before, { studies }, id] = [this.state, this.counts, this.keeper.id];
      try {
        const changes = typeof patch === "function" ? await patch() : patch;
        if (!changes) return false;
        await this.#apply(changes);
      } catch (error) {
        showError(cause === "link" && error instanceof Error ? `This link is faulty: ${error.message}` : error);
        return false;
      }
      // Back must restore whatever of a person's has left the page.
      const losesGame = this.counts.studies > studies && (id || before.moves || before.start !== this.state.start);
      const losesSubject = before.subject && before.subject !== this.state.subject;
      this.#writeLink(cause !== "link" && cause !== "typing" && Boolean(losesGame || losesSubject));
      if (cause !== "engine" && cause !== "console") clearError();
      this.#tell(cause);
      this.#enqueue(() => this.#keep());
      return true;
    });
  }

  /**
   * The study as a file, with every change that has been asked for.
   * @param {"sgf" | "lib"} format
   */
  async write(format, encoding = "") {
    await this.#queue;
    await this.#revive();
    return this.channel.ask("write", { format, encoding });
  }

  /**
   * For the stepper's place, which changes often and concerns nobody else.
   * @param {number} step
   */
  noteStep(step) {
    this.state = { ...this.state, step: String(step) };
    this.#writeLink(false);
  }

  /**
   * @template T
   * @param {() => Promise<T>} job
   */
  #enqueue(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch(showError);
    return done;
  }

  /** @param {boolean} isNewEntry */
  #writeLink(isNewEntry) {
    writeLink(this.state, { id: this.keeper.id, end: this.view.study.end }, isNewEntry);
  }

  async #keep() {
    const { id, isBehind } = this.keeper;
    if (!isBehind || this.#isLost) return;
    await this.keeper.keep(this.view, (await this.channel.ask("write", { format: "sgf", encoding: "" })).bytes);
    if (this.keeper.id !== id) this.#writeLink(false);
  }

  /** @param {string} id */
  async #fetch(id) {
    await this.#keep();
    return this.keeper.shelf.get(id);
  }

  /** Gives a fresh worker the study as it was last kept. */
  async #revive() {
    if (!this.#isLost) return;
    const { id, name, shelf } = this.keeper;
    const { file, card } = (id && (await shelf.get(id).catch(() => undefined))) || {};
    const command = { do: file ? "restore" : "begin", game: gameOf(this.state), end: this.view.study.end };
    const request = { command, file, is_free: this.isFree, level: this.state.level };
    this.keeper.hear(await this.channel.ask("study", request), name, card);
    this.#isLost = false;
  }

  /** @param {Patch} patch */
  async #apply({ command, file, name, card, ...changes }) {
    const [old, position, state] = [this.state, this.#view?.position, { ...this.state, ...changes }];
    if (changes.start !== undefined) command ??= { do: "begin", game: gameOf(state) };
    if (state.rule !== old.rule && !command) [command, name] = [{ do: "judge", rule: state.rule }, this.keeper.name];
    if (state.level !== old.level || isFree(state) !== isFree(old)) command ??= { do: "look" };
    if (command) await this.#command({ command, file, name, card }, state);
    const { start, rule, opening, actions, at } = this.view;
    Object.assign(state, { start, rule, opening, moves: actions.join(" "), level: String(Number(state.level)) });
    state.at = at < actions.length ? String(at) : "";
    if (state.tab !== "play" && state.tab !== "study") state.isSettingUp = false;
    const isNewSearch =
      [...EXERCISE, /** @type {const} */ ("rule")].some((key) => state[key] !== old[key]) ||
      (!state.subject && this.view.position !== position);
    if (isNewSearch) state.step = changes.step ?? USUAL.step;
    this.state = state;
  }

  /**
   * @param {Order} order
   * @param {State} state
   */
  async #command({ command, file, name, card }, state) {
    await this.#revive();
    // Most commands can replace the study. Typing cannot, and should not wait for each letter to be kept.
    if (command?.do !== "comment") await this.#keep();
    const outcome = await this.channel.ask("study", { command, file, is_free: isFree(state), level: state.level });
    this.#view = outcome.view;
    const { studies, edits } = this.counts;
    this.counts = { studies: studies + Number(outcome.is_new), edits: edits + Number(outcome.is_edited) };
    if (outcome.is_new) {
      this.remarks = outcome.remarks;
      showNotices(outcome.remarks.warnings);
    }
    this.keeper.hear(outcome, name, card);
  }

  /** @param {Cause} cause */
  #tell(cause) {
    this.#listeners.forEach((listener) => listener(cause));
  }
}
