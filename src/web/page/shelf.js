// The studies that this browser keeps: for each a card, and its SGF. What cannot be stored stays in memory.

/** Of a card and its file. A page that finds another leaves them alone. */
const VERSION = 1;
const STORES = ["cards", "files"];

export const token = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open("inarow", 1);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  const database = await answer(request);
  database.onversionchange = () => database.close();
  return database;
}

export class Shelf {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  /** @type {Map<string, [Card, Bytes]>} */
  unstored = new Map();

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(cards: IDBObjectStore, files: IDBObjectStore) => Promise<T>} work
   */
  async #transact(mode, work) {
    const transaction = (await (this.#database ??= connect())).transaction(STORES, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [cards, files] = STORES.map((name) => transaction.objectStore(name));
    return (await Promise.all([work(cards, files), ended]))[0];
  }

  /** The latest first. */
  async list() {
    /** @type {Card[]} */
    const stored = await this.#transact("readonly", (cards) => answer(cards.getAll())).catch(() => []);
    const unstored = [...this.unstored.values()].map(([card]) => card);
    return [...unstored, ...stored.filter(({ id }) => !this.unstored.has(id))].sort((a, b) => b.time - a.time);
  }

  /**
   * @param {string} id
   * @returns {Promise<{card: Card, file: Blob}>}
   */
  async get(id) {
    const [card, bytes] =
      this.unstored.get(id) ??
      (await this.#transact("readonly", (...stores) => Promise.all(stores.map((store) => answer(store.get(id))))));
    if (!card) throw new Error("this study is no longer kept in this browser: a link holds only one line of it");
    if (card.version !== VERSION) {
      throw new Error(`this study was kept in version ${card.version}, and needs a newer page: this reads ${VERSION}`);
    }
    return { card, file: new Blob([bytes]) };
  }

  /**
   * If another tab has changed the study since `card` was read, this one is stored beside it.
   * @param {Omit<Card, "version">} card
   * @param {Bytes} bytes
   * @returns {Promise<Card>} as it now is
   */
  async put(card, bytes) {
    const dated = { ...card, version: VERSION };
    try {
      const stored = await this.#transact("readwrite", async (cards, files) => {
        const old = await answer(cards.get(card.id));
        const fresh = { ...dated, id: old && old.stamp !== card.stamp ? token() : card.id, stamp: token() };
        files.put(bytes, fresh.id);
        cards.put(fresh, fresh.id);
        return fresh;
      });
      this.unstored.delete(card.id);
      return stored;
    } catch {
      this.unstored.set(card.id, [dated, bytes]);
      return dated;
    }
  }

  /** @param {string} id */
  async remove(id) {
    this.unstored.delete(id);
    await this.#transact("readwrite", async (...stores) => stores.forEach((store) => store.delete(id)));
  }
}
