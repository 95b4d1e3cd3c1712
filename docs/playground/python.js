/** The library, in a worker, so that the page never waits for it. */
export class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{resolve: (value: any) => void, reject: (error: Error) => void}[]} */
  #waiting = [];

  /** @param {(text: string, share?: number) => void} onProgress */
  constructor(onProgress) {
    this.#worker.onmessage = ({ data }) => {
      if ("progress" in data) onProgress(data.progress, data.share);
      else if ("failure" in data) this.#waiting.shift()?.reject(new Error(data.failure));
      else this.#waiting.shift()?.resolve(data.result);
    };
    this.#worker.onerror = () => this.stop("Python could not be started.");
  }

  /**
   * Call a function of table.py or runner.py. Calls are answered in order.
   * @param {string} name
   * @param {object} options
   * @returns {Promise<any>}
   */
  call(name, options = {}) {
    this.#worker.postMessage({ name, options });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {string} reason */
  stop(reason) {
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(reason));
  }
}
