// A client of the protocol: it sends lines, and pairs each `go` with its `info` lines and its `bestmove`.

import { Channel } from "./channel.js";
import { parseInfo } from "./info.js";

/** @typedef {import("./info.js").Info} Info */

/** @param {string} line */
export const isGo = (line) => /^go(\s|$)/i.test(line);

export class Engine {
  channel = new Channel();
  /** @type {{onInfo: (info: Info) => void, resolve: (move: string | undefined) => void, best?: string}[]} */
  #searches = [];
  /** @type {Map<string, string>} the options and the position that the worker has */
  #known = new Map();
  #isGreeted = false;

  /** @type {(direction: "in" | "out", line: string) => void} */
  onLine = () => {};
  /** @type {(error: Error) => void} */
  onFailure = () => {};
  onRestart = () => {};

  constructor() {
    this.channel.onLine = (line) => this.#receive(line);
    this.channel.onFailure = (error) => {
      this.onFailure(error);
      this.#forget().forEach(({ resolve }) => resolve(undefined));
    };
  }

  /** @param {string} line */
  send(line) {
    if (!this.#isGreeted) {
      this.#isGreeted = true;
      this.send("ugi");
    }
    this.onLine("in", line);
    this.channel.post(line);
  }

  /**
   * A line from a person, which may change any option.
   * @param {string} line
   */
  async type(line) {
    this.#known.clear();
    if (isGo(line)) await this.go(line);
    else this.send(line);
    if (/^quit$/i.test(line)) this.#restart();
  }

  /**
   * Sets those that differ from before, since some make the engine forget what it has learned.
   * @param {Record<string, string | number>} options
   */
  setOptions(options) {
    for (const [name, value] of Object.entries(options)) {
      if (this.#known.get(name) !== String(value)) this.send(`setoption name ${name} value ${value}`);
      this.#known.set(name, String(value));
    }
  }

  /** @param {View} view */
  setPosition({ board, rule, command, command_opening }) {
    const known = [board, rule, command, command_opening].join();
    if (this.#known.get("position") === known) return;
    this.#known.set("position", known);
    // A new rule must not judge the old game, and `Board` clears that.
    if (this.#known.get("Rule") !== rule) this.#known.delete("Board");
    const isNewBoard = this.#known.get("Board") !== board;
    this.setOptions({ Board: board, Rule: rule, Opening: command_opening });
    this.send(command);
    // This builds the tables now. A search that had to build them could not be stopped meanwhile.
    if (isNewBoard) this.send("isready");
  }

  /**
   * @param {string} line
   * @param {(info: Info) => void} [onInfo]
   * @returns {Promise<string | undefined>} the move, if there is one
   */
  go(line, onInfo = () => {}) {
    this.send(line);
    return new Promise((resolve) => this.#searches.push({ onInfo, resolve }));
  }

  stop() {
    if (this.#searches.length === 0) return;
    this.send("stop");
    // In this browser a search cannot pause to read that line.
    if (!WebAssembly.Suspending) this.#restart();
  }

  /** Each search ends with the best move that it has reported. */
  #restart() {
    while (this.#searches.length > 0) this.#receive(`bestmove ${this.#searches[0].best ?? "none"}`);
    this.#forget();
    this.channel.end();
    this.onRestart();
  }

  /** Returns the searches that were under way. */
  #forget() {
    this.#known.clear();
    this.#isGreeted = false;
    return this.#searches.splice(0);
  }

  /** @param {string} line */
  #receive(line) {
    this.onLine("out", line);
    const [search, info] = [this.#searches.at(0), parseInfo(line)];
    if (search && info) {
      if ((info.fields.multipv ?? "1") === "1") search.best = info.pv[0];
      search.onInfo(info);
    }
    const move = /^bestmove (\S+)/.exec(line)?.[1];
    if (move) this.#searches.shift()?.resolve(move === "none" ? undefined : move);
  }
}
