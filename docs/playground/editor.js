// The user's own bot. It runs in a second worker, which can be ended at any time.

import { find, onSubmit, part, say, valuesOf } from "./dom.js";
import { Python } from "./python.js";

const STORAGE_KEY = "pencilgames-bot";
const which = find("which", HTMLSelectElement);
/** @type {Python | undefined} */
let runner;
/** @type {{label: string, frames: string[]}[]} */
let games = [];
let ply = 0;

/** @param {string} name */
const runtime = (name) => import(new URL(`runtime/${name}`, import.meta.url).href);

/** @param {number} wanted */
function showFrame(wanted) {
  const { frames } = games[which.selectedIndex];
  ply = Math.max(0, Math.min(frames.length - 1, wanted));
  // As an image, a picture from the user's code can run no script in this page.
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(frames[ply])}`;
  image.alt = `The board after ${ply} moves`;
  part("frame").replaceChildren(image);
  say("ply", `Move ${ply} of ${frames.length - 1}`);
}

/** @param {string} code */
async function run(code) {
  const stop = find("stop", HTMLButtonElement);
  if (!stop.disabled) return;
  stop.disabled = false;
  for (const id of ["run-error", "printed", "standings"]) say(id, "");
  part("viewer").hidden = true;
  runner ??= new Python((text) => say("run-status", text));
  try {
    const result = await runner.call("run_bot", { code, ...valuesOf("run-form") });
    say("run-status", result.status);
    say("run-error", result.error);
    say("printed", result.printed);
    say("standings", result.standings);
    games = result.games;
    which.replaceChildren(...games.map(({ label }) => new Option(label)));
    part("viewer").hidden = !games.length;
    if (games.length) showFrame(0);
  } catch (error) {
    runner.stop("");
    runner = undefined;
    say("run-status", error instanceof Error ? error.message : "");
  }
  if (document.activeElement === stop) part("run").focus();
  stop.disabled = true;
}

/** A browser may refuse storage, and the editor must work all the same. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** @param {string} example */
export async function startEditor(example) {
  const [{ CodeJar }, { default: Prism }] = await Promise.all(
    ["codejar.js", "prism.js"].map(runtime),
  );
  const editor = part("editor");
  const highlight = () => {
    editor.innerHTML = Prism.highlight(editor.textContent, Prism.languages.python, "python");
  };
  const jar = CodeJar(editor, highlight, { tab: "    ", addClosing: false, indentOn: /:$/ });
  jar.updateCode(storage()?.getItem(STORAGE_KEY) ?? example);
  const save = () => storage()?.setItem(STORAGE_KEY, jar.toString());
  jar.onUpdate(save);
  editor.addEventListener("input", save);
  editor.addEventListener("keydown", ({ key }) => {
    if (key !== "Shift") jar.updateOptions({ catchTab: key !== "Escape" });
  });

  onSubmit("run-form", () => run(jar.toString()));
  part("stop").onclick = () => runner?.stop("Stopped.");
  part("reset").onclick = () => {
    if (confirm("Replace your code with the example?")) jar.updateCode(example);
  };
  which.onchange = () => showFrame(0);
  part("back").onclick = () => showFrame(ply - 1);
  part("next").onclick = () => showFrame(ply + 1);
}
