// Keeps the editor's code in the browser, and shows what other tabs store there.

import { part } from "./dom.js";
import { read, write } from "./storage.js";
import { editInOneTab } from "./tabs.js";

const KEY = "pencilgames-bot";

/**
 * Put an editor in the page, with the stored code or else the example.
 * @param {typeof import("./editor.js").Editor} Editor
 * @param {string} example
 */
export function openEditor(Editor, example) {
  /** What this tab last read from storage or wrote to it. */
  let lastSeen = read("localStorage", KEY);
  let isSaved = true;
  const editor = new Editor(part("editor"), lastSeen ?? example, save);

  function save() {
    const code = editor.code;
    // Writing back what was just loaded could replace another tab's last keystroke.
    isSaved = code === read("localStorage", KEY) || write("localStorage", KEY, code);
    if (isSaved) lastSeen = code;
    part("unsaved").hidden = isSaved;
  }

  function load() {
    const code = read("localStorage", KEY);
    if (code === null || code === lastSeen) return;
    lastSeen = code;
    editor.code = code;
  }

  // The editing tab listens too, since another tab's last keystroke can arrive after it took over.
  for (const name of ["storage", "pageshow"]) {
    addEventListener(name, () => {
      // Code that could not be saved exists nowhere else, so it stays in view to be copied.
      if (isSaved) load();
    });
  }
  addEventListener("beforeunload", (event) => {
    if (!isSaved) event.preventDefault();
  });
  editInOneTab(editor, load);
  return editor;
}
