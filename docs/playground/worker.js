// Loads Pyodide and the wheel, and then answers calls to glue.py.

const WHEELS = ["attrs", "pencilgames"];
const MODULES = ["glue.py", "runner.py", "table.py"];
const LONGEST_SILENCE = 30_000;
const plainFetch = fetch;

/**
 * Fetch a whole file, and report any failure, which Pyodide would only log.
 * @param {RequestInfo | URL} address
 * @returns {Promise<Response>}
 */
async function download(address) {
  const url = new URL(address instanceof Request ? address.url : address, import.meta.url);
  const controller = new AbortController();
  let timer = 0;
  const keepWaiting = () => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), LONGEST_SILENCE);
  };
  let cause = "the connection failed";
  try {
    keepWaiting();
    const response = await plainFetch(url, { signal: controller.signal });
    if (!response.ok) {
      cause = `the server answered ${response.status}`;
      throw new Error();
    }
    const watcher = new TransformStream({
      transform(piece, stream) {
        keepWaiting();
        stream.enqueue(piece);
      },
    });
    const bytes = await new Response(response.body?.pipeThrough(watcher)).arrayBuffer();
    const isWasm = url.pathname.endsWith(".wasm");
    cause = "it arrived damaged";
    if (isWasm && !WebAssembly.validate(bytes)) throw new Error();
    return new Response(bytes, { headers: isWasm ? { "content-type": "application/wasm" } : {} });
  } catch {
    const message = `${url.pathname.split("/").pop()} could not be downloaded: ${cause}.`;
    postMessage({ unloadable: message });
    return new Promise(() => {}); // Loading ends here, and "Try again" starts a new worker.
  } finally {
    clearTimeout(timer);
  }
}

async function start() {
  postMessage({ loading: "Loading Python, which is about 14 MB…", share: 0.1 });
  self.fetch = download;
  const wheels = await Promise.all(WHEELS.map((name) => download(`runtime/${name}.whl`)));
  const modules = await Promise.all(MODULES.map(download));
  const { loadPyodide } = await import(new URL("runtime/pyodide.mjs", import.meta.url).href);
  const pyodide = await loadPyodide();
  self.fetch = plainFetch;
  postMessage({ loading: "Loading the games…", share: 0.8 });
  for (const wheel of wheels) pyodide.unpackArchive(await wheel.arrayBuffer(), "wheel");
  for (const [at, name] of MODULES.entries()) pyodide.FS.writeFile(name, await modules[at].text());
  return pyodide.pyimport("glue");
}

/** @param {any} error Pyodide throws plain objects too. */
const wordsFor = (error) => String(error?.message ?? "There was an unknown error.");

/** @param {string} json */
const send = (json) => postMessage(JSON.parse(json));

start().then(
  (glue) => {
    self.onmessage = ({ data: { name, options } }) => {
      try {
        send(glue.answer(name, JSON.stringify(options), send));
      } catch (error) {
        postMessage({ failure: wordsFor(error) });
      }
    };
    postMessage({ loaded: true });
  },
  (error) =>
    postMessage({ unloadable: `A file could not be downloaded or read. ${wordsFor(error)}` }),
);
