// The parts of the page, and the button that copies its address.

import { button, byId, set, showError } from "./dom.js";
import { formatLink } from "./link.js";

/** @param {import("./store.js").Store} store */
export function startTabs(store) {
  const tabs = [...byId("tabs").querySelectorAll("button")];
  tabs.forEach((tab, index) => {
    tab.onclick = () => store.change({ tab: tab.value });
    tab.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step || event.altKey) return;
      event.preventDefault();
      const next = tabs[(index + step + tabs.length) % tabs.length];
      next.focus();
      next.click();
    };
  });
  store.listen(() => {
    document.body.dataset.tab = store.state.tab;
    for (const tab of tabs) {
      const isShown = tab.value === store.state.tab;
      set(tab, { "aria-selected": String(isShown), tabindex: isShown ? 0 : -1 });
    }
    set(byId("side"), { "aria-labelledby": `${store.state.tab}-tab` });
    for (const part of document.querySelectorAll("[data-tabs]")) {
      set(part, { hidden: !part.getAttribute("data-tabs")?.includes(store.state.tab) });
    }
  });

  const share = button("share");
  share.onclick = async () => {
    try {
      await navigator.clipboard.writeText(formatLink(store.state));
      share.textContent = "Copied";
      setTimeout(() => (share.textContent = "Copy link"), 1500);
    } catch {
      showError("this browser keeps its clipboard closed: copy the page's address, which is the same link");
    }
  };
}
