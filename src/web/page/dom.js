// Finding and making elements. Text goes in as text nodes, never as markup.

import { Cancelled } from "./channel.js";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no element ${id}`);
  return /** @type {T} */ (found);
}

/** @param {string} id */
export const button = (id) => byId(id, HTMLButtonElement);

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes one that is false or missing is removed
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is. The handlers must do no harm when it is off.
 * @param {string} id
 * @param {boolean} isOn
 */
export function enable(id, isOn) {
  set(byId(id), { "aria-disabled": !isOn });
}

/**
 * Draws once before the next frame, however often it is asked to.
 * @param {() => void} draw
 */
export function onceAFrame(draw) {
  let frame = 0;
  return () => {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      draw();
    });
  };
}

/**
 * Whether a key belongs to the browser, or to the control that has the focus.
 * @param {KeyboardEvent} event
 */
export function isTaken({ target, defaultPrevented, altKey, ctrlKey, metaKey }) {
  const isField = target instanceof Element && target.matches("input, select, textarea, #log");
  return isField || defaultPrevented || altKey || ctrlKey || metaKey;
}

/** @param {unknown} error */
export function showError(error) {
  if (error instanceof Cancelled) return;
  byId("error-text").textContent = error instanceof Error ? error.message : String(error);
  byId("error").hidden = false;
}

/**
 * @param {string[]} texts
 * @param {boolean} [isAdded] whether those that are shown stay
 */
export function showNotices(texts, isAdded) {
  byId("warnings")[isAdded ? "append" : "replaceChildren"](...texts.map((text) => html("li", {}, text)));
}

export function clearError() {
  byId("error").hidden = true;
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string | Bytes} content
 */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
