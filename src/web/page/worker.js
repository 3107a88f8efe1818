// The engine as a Web Worker: protocol lines in and out as strings, and requests and their answers as objects.
// It has no static import, so that it starts as a classic worker or as a module.

/** @typedef {typeof import("./inarow.js")} Core */

/** A search that has run out of work repeats its last line this often, in ms. */
const IDLE_HEARTBEAT = 800;

const imported = import("./inarow.js");
/** @type {ReturnType<typeof load> | undefined} */
let loaded;
let isSearching = false;
let hasRead = false;
let heartbeat = 0;

imported.catch(fail);
// The first message may be the compiled program, which the worker then need not fetch.
onmessage = ({ data }) => {
  const isProgram = data instanceof WebAssembly.Module;
  loaded ??= load(isProgram ? data : fetch("inarow_bg.wasm"));
  loaded.then((engine) => (isProgram ? undefined : receive(engine, data))).catch(fail);
};

/** @param {WebAssembly.Module | Promise<Response>} module_or_path */
async function load(module_or_path) {
  const core = await imported;
  const { search } = await core.default({ module_or_path });
  return { core, search: WebAssembly.promising?.(search) ?? search };
}

/**
 * @param {{core: Core, search: () => Promise<void> | void}} engine
 * @param {unknown} message
 */
async function receive({ core, search }, message) {
  if (typeof message !== "string") return answer(core, message);
  core.read(message);
  hasRead = true;
  if (isSearching) return;
  isSearching = true;
  // A line can come between the end of a search and the settling of its promise.
  while (hasRead) {
    hasRead = false;
    await search();
  }
  isSearching = false;
  if (core.hasEnded()) close();
  if (core.isHolding()) heartbeat ||= setInterval(() => beat(core), IDLE_HEARTBEAT);
}

/** @param {Core} core */
function beat(core) {
  if (core.isHolding()) return core.repeatHeldLine();
  clearInterval(heartbeat);
  heartbeat = 0;
}

/**
 * @param {Core} core
 * @param {unknown} message
 */
function answer(core, message) {
  const { id, file, ...request } = Object(message);
  try {
    const bytes = new Uint8Array(file ? new FileReaderSync().readAsArrayBuffer(file) : []);
    const [json, written] = [core.answer(JSON.stringify(request), bytes), core.takeWritten()];
    postMessage({ id, json, bytes: written.length > 0 ? written : undefined }, { transfer: [written.buffer] });
  } catch (error) {
    if (error instanceof DOMException) return postMessage({ id, error: "the file could not be read: choose it again" });
    // The core's own refusals are strings. Anything else may have left its memory in disorder.
    if (typeof error !== "string") throw error;
    postMessage({ id, error });
  }
}

/**
 * Raises the worker's `error` event, which a rejected promise would not.
 * @param {unknown} error
 */
function fail(error) {
  reportError(error);
  close();
}
