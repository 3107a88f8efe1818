// The page's address: the game and the settings, with whatever is usual left out.

export const USUAL = Object.freeze({
  tab: "play",
  start: "3x3",
  rule: "freestyle",
  opening: "none",
  moves: "",
  at: "",
  you: "x",
  level: "3",
  time: "1000",
  analysis: "on",
  numbers: "on",
  subject: "",
  side: "",
  search: "alphabeta",
  root: "max",
  depth: "",
  eval: "",
  alpha: "",
  beta: "",
  order: "reading",
  cut: "equal",
  symmetry: "off",
  step: "1",
});

/** @typedef {Record<keyof typeof USUAL, string>} Settings */

/** A search with any other value of these is another exercise, which starts at its first step. */
export const EXERCISE = /** @type {const} */ ([
  "subject",
  "side",
  "search",
  "root",
  "depth",
  "eval",
  "alpha",
  "beta",
  "order",
  "cut",
  "symmetry",
]);

/** The settings that are the page's own. The engine judges the others. */
const ALLOWED = {
  tab: ["play", "study", "steps", "review", "console"],
  you: ["x", "o", "both", "none"],
  time: ["100", "300", "1000", "3000", "10000", "60000"],
  analysis: ["on", "off"],
  numbers: ["on", "off"],
  symmetry: ["on", "off"],
};

/** Browsers refuse to change the address more than about ten times a second for long, so past a burst it waits. */
const BURST = 40;
const WINDOW = 15_000;
const DELAY = 400;

/** @param {string} text */
const quoted = (text) => `'${text.length > 60 ? `${text.slice(0, 60)}...` : text}'`;

/**
 * @param {string} hash
 * @returns {Settings}
 */
export function parseLink(hash) {
  const given = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(USUAL, key));
  if (unknown !== undefined) {
    throw new Error(`unknown setting ${quoted(unknown)}: expected one of ${Object.keys(USUAL).join(", ")}`);
  }
  for (const [key, words] of Object.entries(ALLOWED)) {
    if (key in given && !words.includes(given[key])) {
      throw new Error(`${key} cannot be ${quoted(given[key])}: expected one of ${words.join(", ")}`);
    }
  }
  if (!/^[1-9]\d*$/.test(given.step ?? USUAL.step)) {
    throw new Error(`step cannot be ${quoted(given.step)}: expected a whole number from 1 up`);
  }
  return { ...USUAL, ...given };
}

/** @param {Settings} settings */
export function formatLink(settings) {
  const keys = /** @type {(keyof Settings)[]} */ (Object.keys(USUAL));
  const unusual = keys.filter((key) => settings[key] !== USUAL[key]).map((key) => [key, settings[key]]);
  const hash = String(new URLSearchParams(unusual)).replaceAll("%2F", "/").replaceAll("%2C", ",");
  return location.href.split("#")[0] + (hash && `#${hash}`);
}

let recent = 0;
let timer = 0;
/** @type {(() => void) | undefined} */
let unwritten;

/**
 * @param {Settings} state
 * @param {{id?: string, end: number[]}} study which kept study it is, and which line: that outlives a reload
 * @param {boolean} isNewEntry whether Back should return to the address as it was
 */
export function writeLink(state, study, isNewEntry) {
  const write = () => {
    dropUnwrittenLink();
    history[isNewEntry ? "pushState" : "replaceState"](study, "", formatLink(state));
  };
  if (isNewEntry) unwritten?.();
  if (recent >= BURST && !isNewEntry) {
    dropUnwrittenLink();
    [timer, unwritten] = [setTimeout(write, DELAY), write];
    return;
  }
  recent += 1;
  setTimeout(() => (recent -= 1), WINDOW);
  write();
}

export function dropUnwrittenLink() {
  clearTimeout(timer);
  unwritten = undefined;
}
