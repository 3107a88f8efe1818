// Proves the position on the board, and puts its solution into the study.

import { Cancelled, Channel } from "./channel.js";
import { button, byId, enable, showError } from "./dom.js";

/**
 * @param {import("./store.js").Store} store
 * @param {import("./thinker.js").Thinker} thinker
 */
export function startProver(store, thinker) {
  const channel = new Channel();
  /** @type {string | undefined} the place that is being proven */
  let subject;
  const place = () => [store.counts.studies, store.view.position].join();
  const canProve = () => !store.view.outcome && !store.view.prompt;
  /** @param {string} text */
  const say = (text) => (byId("proof").textContent = text);
  channel.onProgress = (nodes) => say(`Proving… ${nodes.toLocaleString("en")} positions so far.`);

  const prove = async () => {
    await store.change({ isSettingUp: false });
    if (subject || !canProve()) return;
    const [asked, { position, rule }] = [(subject = place()), store.view];
    thinker.stop();
    say("Proving…");
    button("prove").textContent = "Stop proving";
    try {
      const solution = await channel.ask("prove", { position, rule });
      say(solution ? "" : "Nothing was proven: the position is too hard.");
      await store.change(() => (solution && asked === place() ? { command: { do: "graft", ...solution } } : undefined));
    } catch (error) {
      say(error instanceof Cancelled && asked === place() ? "Stopped, with nothing proven." : "");
      showError(error);
    }
    subject = undefined;
    button("prove").textContent = "Prove";
    // Its tables are large.
    channel.end();
  };
  button("prove").onclick = () => (subject ? channel.cancel() : prove());

  store.listen(() => {
    enable("prove", canProve());
    if (!subject) say("");
    else if (subject !== place()) channel.cancel();
  });
}
