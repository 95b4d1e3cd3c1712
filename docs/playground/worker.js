// Loads Pyodide and the wheel, and then answers calls to glue.py.

const WHEELS = ["attrs", "pencilgames"];
const MODULES = ["glue.py", "runner.py", "table.py"];

/**
 * @param {string} progress
 * @param {number} [share]
 */
const report = (progress, share) => postMessage({ progress, share });

/** @param {string} path */
async function download(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${path} is missing from this copy of the manual.`);
  return response;
}

async function start() {
  report("Loading Python, which is about 14 MB…", 0.1);
  const wheels = await Promise.all(WHEELS.map((name) => download(`runtime/${name}.whl`)));
  const { loadPyodide } = await import(new URL("runtime/pyodide.mjs", import.meta.url).href);
  const pyodide = await loadPyodide();
  report("Loading the games…", 0.8);
  for (const wheel of wheels) pyodide.unpackArchive(await wheel.arrayBuffer(), "wheel");
  for (const name of MODULES) pyodide.FS.writeFile(name, await (await download(name)).text());
  return pyodide.pyimport("glue");
}

const started = start();
// A failure is reported below, as the answer to each call.
started.catch(() => {});

self.onmessage = async ({ data: { name, options } }) => {
  try {
    const glue = await started;
    postMessage(JSON.parse(glue.answer(name, JSON.stringify(options), report)));
  } catch (error) {
    postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
};
