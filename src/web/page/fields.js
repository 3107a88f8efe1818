// The form controls that stand for a setting: each has its key as `data-setting`.

import { html } from "./dom.js";

/** @typedef {import("./link.js").Settings} Settings */

/** @param {Answers["choices"]} choices */
export function fillChoices(choices) {
  for (const [kind, words] of Object.entries(choices)) {
    for (const select of document.querySelectorAll(`[data-choices=${kind}]`)) {
      /** @type {(word: string, help: string) => string} */
      const text = (word, help) => ({ level: `${word} · ${help}`, cut: help.slice(help.indexOf("α")) })[kind] ?? word;
      select.append(
        ...words.map(([word, help, rule]) =>
          html("option", { value: word, title: help, "data-rule": rule }, text(word, help)),
        ),
      );
    }
  }
}

/** @param {import("./store.js").Store} store */
export function bindFields(store) {
  for (const each of document.querySelectorAll("[data-setting]")) {
    const field = /** @type {HTMLInputElement} */ (each);
    const key = /** @type {keyof Settings} */ (field.dataset.setting);
    const isBox = field.type === "checkbox";
    const show = () => {
      if (isBox) field.checked = store.state[key] === "on";
      else if (field.value !== store.state[key]) field.value = store.state[key];
    };
    // Text counts from each key on, so that what is shown, saved and linked never lags behind it.
    const cause = ["text", "textarea"].includes(field.type) ? "typing" : "person";
    field.addEventListener(cause === "typing" ? "input" : "change", async () => {
      const value = isBox ? (field.checked ? "on" : "off") : field.value;
      if (!(await store.change({ [key]: value }, cause))) show();
    });
    store.listen((cause) => ["engine", "typing", "comment"].includes(cause) || show());
  }
}
