// A worker, started when it is first needed, and the requests that it has yet to answer.

/** The reason for a request that was dropped on purpose. */
export class Cancelled extends Error {}

/** Compiled once for all workers, so that a fresh one is soon at work. */
const program = fetch("inarow_bg.wasm").then(async (response) => {
  if (!response.ok) throw new Error(`inarow_bg.wasm: error ${response.status}`);
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
});

export class Channel {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Error) => void}>} */
  #requests = new Map();
  #lastId = 0;

  /** @type {(line: string) => void} */
  onLine = () => {};
  /** @type {(done: number) => void} */
  onProgress = () => {};
  /** @type {(error: Error) => void} */
  onFailure = () => {};

  /** @param {string | object} message */
  post(message) {
    const worker = (this.#worker ??= this.#start());
    program.then(
      () => worker.postMessage(message),
      () => {},
    );
  }

  /**
   * @template {keyof Answers} Ask
   * @param {Ask} ask
   * @param {object} [details]
   * @returns {Promise<Answers[Ask]>}
   */
  ask(ask, details) {
    const message = { ...details, ask, id: ++this.#lastId };
    this.post(message);
    return new Promise((resolve, reject) => this.#requests.set(message.id, { resolve, reject }));
  }

  /** Drops the requests under way. Nothing but the end of its worker can interrupt one. */
  cancel() {
    if (this.#requests.size > 0) this.end();
  }

  /**
   * Ends the worker, and refuses its requests.
   * @param {Error} reason
   */
  end(reason = new Cancelled()) {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#requests.forEach(({ reject }) => reject(reason));
    this.#requests.clear();
  }

  #start() {
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data }) => {
      if (typeof data === "string") return this.onLine(data);
      if (typeof data === "number") return this.onProgress(data);
      const request = this.#requests.get(data.id);
      this.#requests.delete(data.id);
      if (data.error) request?.reject(new Error(data.error));
      else request?.resolve(data.bytes ? { ...JSON.parse(data.json), bytes: data.bytes } : JSON.parse(data.json));
    };
    /** @param {{message?: string}} cause */
    const fail = ({ message }) => {
      const error = new Error(`the engine has failed: ${message ?? "worker.js could not be loaded"}`);
      this.end(error);
      this.onFailure(error);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event);
    };
    program.then((module) => worker.postMessage(module), fail);
    return worker;
  }
}
