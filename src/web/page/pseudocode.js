// The two functions of minimax and alpha-beta, with the lines of the current step marked.

import { byId, html } from "./dom.js";

/**
 * Each line, with the kind of step that runs it.
 * @param {"max" | "min"} role
 * @param {boolean} hasWindow
 * @param {boolean} isStrict
 */
function lines(role, hasWindow, isStrict) {
  const [other, worst, end] = role === "max" ? ["min", "−∞", "α"] : ["max", "∞", "β"];
  const window = hasWindow ? ", α, β" : "";
  const pruning = [
    ["update", `    ${end} = ${role}(${end}, v)`],
    ["cut", `    if α ${isStrict ? ">" : "≥"} β: return v`],
  ];
  return [
    ["head", `${role}_value(node${window}):`],
    ["leaf", "  if node is a leaf: return its value"],
    ["enter", `  v = ${worst}`],
    ["", "  for each child of node:"],
    ["update", `    v = ${role}(v, ${other}_value(child${window}))`],
    ...(hasWindow ? pruning : []),
    ["return", "  return v"],
  ];
}

/**
 * @param {import("./link.js").Settings} settings
 * @param {Frame} [frame]
 * @param {"max" | "min"} [role] of the frame's node
 */
export function showPseudocode({ search, cut }, frame, role) {
  const [hasWindow, isStrict] = [search.toLowerCase() === "alphabeta", cut.toLowerCase() === "strict"];
  const running = frame ? [frame.kind, ...(frame.kind === "update" && frame.returns ? ["return"] : [])] : [];
  const functions = /** @type {const} */ (["max", "min"]).map((own) => {
    const drawn = lines(own, hasWindow, isStrict).map(([step, text]) =>
      html(own === role && running.includes(step) ? "mark" : "div", { class: step === "head" && "head" }, text),
    );
    return html("pre", { "data-role": own, "data-running": own === role }, ...drawn);
  });
  byId("pseudocode").replaceChildren(...functions);
}
