// Lets the browser's tabs agree on which one of them edits the bot's code.
//
// A tab that opens starts to edit, and stops if another answers that it is editing. Nothing is
// stored, so a tab that has closed or crashed can't keep the editor. Web Locks would do the same,
// but a page that is served over plain http doesn't have them.

import { create, part } from "./dom.js";

/** Without storage the tabs share no code, so they need no channel, and each edits its own. */
function openChannel() {
  try {
    return window.localStorage ? new BroadcastChannel("pencilgames-editor") : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Keep the editor read-only while another tab edits, and show a button that takes over.
 * @param {import("./editor.js").Editor} editor
 * @param {() => void} loadStoredCode
 */
export function editInOneTab(editor, loadStoredCode) {
  const channel = openChannel();
  const textContent = "One tab edits at a time, so the code is read-only here.";
  const sentence = create("span", { textContent, role: "status" });
  const button = create("button", { textContent: "Edit here", onclick: takeOver });
  const notice = create("p", { id: "read-only", hidden: true }, [sentence, button]);
  part("editor").before(notice);

  function showWhoEdits() {
    notice.hidden = !editor.isReadOnly;
    part("reset").toggleAttribute("disabled", editor.isReadOnly);
  }

  function takeOver() {
    channel?.postMessage("editing");
    loadStoredCode();
    editor.resumeEditing();
    showWhoEdits();
  }

  channel?.addEventListener("message", ({ data }) => {
    if (editor.isReadOnly) return;
    if (data === "opened") channel.postMessage("editing");
    if (data === "editing") editor.makeReadOnly();
    showWhoEdits();
  });
  channel?.postMessage("opened");
  // The Back button can revive a page that heard nothing while it was away.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) channel?.postMessage("opened");
  });
  showWhoEdits();
}
