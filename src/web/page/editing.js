// What can be done at a place in the study: a comment, promoting, deleting, and taking those two back.

import { button, byId, enable, html, isTaken } from "./dom.js";

/** @param {import("./store.js").Store} store */
export function startEditing(store) {
  const comment = byId("comment", HTMLTextAreaElement);
  comment.oninput = () => store.order({ do: "comment", node: store.view.study.node, text: comment.value }, "comment");
  button("promote").onclick = () => store.order({ do: "promote" });
  button("delete").onclick = () => store.order({ do: "delete" });
  button("take-back").onclick = () => store.order({ do: "take_back" });
  document.addEventListener("keydown", (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by || isTaken(event) || !(store.state.tab === "study" || event.target === byId("variations"))) return;
    event.preventDefault();
    store.order({ do: "switch", by });
  });

  store.listen((cause) => {
    if (cause === "comment") return;
    const { study } = store.view;
    byId("study-title").textContent = study.title || store.keeper.name || "Moves";
    if (comment.value !== study.comment) comment.value = study.comment;
    byId("remarks").replaceChildren(...study.remarks.map((remark) => html("p", {}, remark)));
    enable("promote", study.is_variation);
    enable("delete", study.node.length > 0);
    Object.assign(button("take-back"), { hidden: !study.way_back, textContent: `Undo ${study.way_back}` });
  });
}
