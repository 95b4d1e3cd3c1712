// Starts the page, and reports whatever can't be downloaded.

import { part } from "./dom.js";
import { startPlay } from "./play.js";
import { Python } from "./python.js";
import { startRuns } from "./runs.js";

const [label, bar] = part("loading").children;

/** @param {string} text */
function showFailure(text) {
  label.textContent = text;
  bar.toggleAttribute("hidden", true);
  part("loading").hidden = false;
  part("retry").hidden = false;
  // The failure may be the editor's, which is a screen further down.
  part("loading").scrollIntoView({ block: "nearest" });
}

/** @type {import("./python.js").Listener} */
const listener = {
  failed: showFailure,
  loaded() {
    if (part("retry").hidden) part("loading").hidden = true;
  },
};

// One Python answers at once, and the other two may have to be ended in mid-thought.
const thinker = new Python(listener);
const runner = new Python(listener);
const quick = new Python({
  ...listener,
  loading(text, share) {
    if (part("retry").hidden) label.textContent = text;
    bar.setAttribute("value", String(share));
  },
  loaded() {
    listener.loaded?.();
    thinker.start(); // By now its files are in the browser's cache.
  },
});

let attempts = 0;
let isEditorWanted = true;

async function loadEditor() {
  isEditorWanted = false;
  // A browser remembers that a module has failed, unless its address is new.
  const address = new URL(`runtime/editor.js?attempt=${attempts++}`, import.meta.url);
  const module = await import(address.href).catch(() => undefined);
  if (module) return startRuns(module.Editor, quick, runner);
  isEditorWanted = true;
  showFailure("The editor could not be downloaded.");
}

part("retry").onclick = () => {
  label.textContent = "Loading Python…";
  bar.toggleAttribute("hidden", false);
  part("retry").hidden = true;
  const failed = [quick, thinker, runner].filter((python) => python.hasFailed);
  for (const python of failed) python.restart();
  part("loading").hidden = quick.isLoaded && !failed.length;
  if (isEditorWanted) loadEditor();
};

// The theme's shortcuts, such as "n" for the next page, would leave a game in progress.
document.addEventListener("keydown", (event) => {
  const isSearching = event.target instanceof Element && event.target.closest(".md-search");
  if (!isSearching) event.stopPropagation();
});

startPlay(quick, thinker);
loadEditor();
