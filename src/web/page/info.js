// The protocol's `info` lines, as data and as words.

/**
 * @typedef {object} Info
 * @property {Record<string, string | undefined>} fields each word before `pv`, with the one that follows it
 * @property {number[]} wdl the thousandths of wins, draws and losses, if the line has them
 * @property {string[]} pv
 */

/**
 * @param {string} line
 * @returns {Info | undefined} nothing, unless it is a search's progress
 */
export function parseInfo(line) {
  if (!line.startsWith("info depth ")) return undefined;
  const [head, pv] = line.split(" pv ");
  const words = head.split(" ");
  const fields = Object.fromEntries(words.map((word, index) => [word, words[index + 1]]));
  const wdl = / wdl (\d+) (\d+) (\d+)/.exec(head)?.slice(1).map(Number) ?? [];
  return pv ? { fields, wdl, pv: pv.split(" ") } : undefined;
}

/**
 * Whether the value is a finished estimate, and not a failed window's bound or a move chosen unsearched.
 * @param {Info} info
 */
export function hasValue({ fields: { depth, value, alpha, beta, mate, result }, wdl }) {
  const isBound = Number(value) <= Number(alpha) || Number(value) >= Number(beta);
  return Boolean(result) || (wdl.length > 0 && (Boolean(mate) || (depth !== "0" && !isBound)));
}

/**
 * The expected score of the side to move, from 0 to 1. Only a proven result is 0 or 1, and a mate may be unproven.
 * @param {Info} info
 */
export function winRate({ fields: { result }, wdl: [wins, draws] }) {
  if (result) return { win: 1, loss: 0 }[result] ?? 0.5;
  return Math.min(0.99, Math.max(0.01, (wins + draws / 2) / 1000));
}

/** @param {number} rate */
export function percent(rate) {
  const whole = Math.round(100 * rate);
  return `${rate > 0 && rate < 1 ? Math.min(99, Math.max(1, whole)) : whole}%`;
}

/**
 * A line's worth for the side to move: in a few letters for a cell, and in words.
 * @param {Info} info
 */
export function verdict(info) {
  const { result, mate } = info.fields;
  const kind = result ?? (mate && (Number(mate) > 0 ? "win" : "loss"));
  if (!kind) return { kind: "estimate", text: percent(winRate(info)), words: percent(winRate(info)) };
  const moves = mate?.replace("-", "") ?? "";
  return { kind, text: kind[0].toUpperCase() + moves, words: moves ? `${kind} in ${moves}` : kind };
}
