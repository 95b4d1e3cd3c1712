/** A call that was given up on purpose, which is no failure. */
export class Cancelled extends Error {}

/**
 * @typedef {object} Listener
 * @property {(text: string, share: number) => void} [loading]
 * @property {() => void} [loaded]
 * @property {(text: string) => void} [failed] Calls then wait for `restart`.
 */

/**
 * @typedef {object} Call
 * @property {string} name
 * @property {object} options
 * @property {(value: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(event: any) => void} onEvent
 */

/** The library, in a worker, so that the page never waits for it. */
export class Python {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Call[]} */
  #calls = [];
  #listener;
  isLoaded = false;
  hasFailed = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /**
   * Call a function of table.py or runner.py. Calls wait for Python, and run in order.
   * @param {string} name
   * @param {object} options
   * @param {(event: any) => void} onEvent Gets what the function reports as it runs.
   * @returns {Promise<any>}
   */
  call(name, options = {}, onEvent = () => {}) {
    this.start();
    if (this.isLoaded) this.#worker?.postMessage({ name, options });
    return new Promise((resolve, reject) => {
      this.#calls.push({ name, options, resolve, reject, onEvent });
    });
  }

  start() {
    if (!this.#worker) this.restart();
  }

  restart() {
    this.#worker?.terminate();
    this.isLoaded = false;
    this.hasFailed = false;
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(data);
    worker.onerror = () => this.#receive({ unloadable: "worker.js could not be downloaded." });
    this.#worker = worker;
  }

  /** Give up every call. Only ending its worker can stop Python in the middle of one. */
  cancel() {
    const calls = this.#calls.splice(0);
    if (calls.length && this.isLoaded) this.restart();
    for (const { reject } of calls) reject(new Cancelled());
  }

  /** @param {any} data */
  #receive(data) {
    if ("event" in data) this.#calls[0]?.onEvent(data.event);
    else if ("result" in data) this.#calls.shift()?.resolve(data.result);
    else if ("failure" in data) this.#calls.shift()?.reject(new Error(data.failure));
    else if (this.hasFailed) return;
    else if ("loading" in data) this.#listener.loading?.(data.loading, data.share);
    else if ("unloadable" in data) {
      this.hasFailed = true;
      this.#listener.failed?.(data.unloadable);
    } else {
      this.isLoaded = true;
      for (const { name, options } of this.#calls) this.#worker?.postMessage({ name, options });
      this.#listener.loaded?.();
    }
  }
}
