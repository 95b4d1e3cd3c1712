// The code editor. This file is bundled with CodeMirror when the site is built.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  temporarilySetTabFocusMode,
} from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const STORAGE_KEY = "pencilgames-bot";
const INDENT = "    ";
const NOT_TO_BE_UNDONE = Transaction.addToHistory.of(false);
const ERROR_LINE = Decoration.line({ class: "error-line" });

/** @type {import("@codemirror/state").StateEffectType<number[]>} */
const markLines = StateEffect.define();
const errorLines = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const numbers = effects.find((effect) => effect.is(markLines))?.value;
    if (!numbers) return marks.map(changes);
    const inRange = numbers.filter((/** @type {number} */ n) => n >= 1 && n <= newDoc.lines);
    const starts = inRange.map((/** @type {number} */ n) => ERROR_LINE.range(newDoc.line(n).from));
    return Decoration.set(starts, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** A browser may refuse storage, and the editor must work all the same. */
function stored() {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

/**
 * The one range of the old text that must be replaced to make the new.
 * @param {string} old
 * @param {string} fresh
 */
function difference(old, fresh) {
  const shorter = Math.min(old.length, fresh.length);
  let [from, tail] = [0, 0];
  while (from < shorter && old[from] === fresh[from]) from++;
  while (from + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: fresh.slice(from, fresh.length - tail) };
}

/** An editor whose code is kept in the browser, and is the same in every tab. */
export class Editor {
  #view;
  #onSave;
  /** What this tab last read from storage or wrote to it. */
  #known = stored();
  #isUnsaved = false;

  /**
   * @param {HTMLElement} parent
   * @param {string} example
   * @param {(isSaved: boolean) => void} onSave
   */
  constructor(parent, example, onSave) {
    this.#onSave = onSave;
    const label = { "aria-label": "Your bot's code", "aria-describedby": "editor-help" };
    const extensions = [
      [lineNumbers(), history(), errorLines, EditorView.contentAttributes.of(label)],
      [python(), syntaxHighlighting(classHighlighter), indentUnit.of(INDENT), indentOnInput()],
      // By default, Escape only clears a selection, and the next Tab would then indent.
      keymap.of([{ key: "Escape", run: temporarilySetTabFocusMode }]),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.clipboardInputFilter.of((text) => text.replaceAll("\t", INDENT)),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.#save()),
    ];
    this.#view = new EditorView({ parent, doc: this.#known ?? example, extensions });
    for (const name of ["storage", "focus", "pageshow"]) {
      addEventListener(name, () => this.#followOtherTabs());
    }
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  /** Undo takes this back, as it does any edit. */
  set code(insert) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, selection: { anchor: 0 } });
  }

  /** @param {number[]} numbers */
  markErrorLines(numbers) {
    this.#view.dispatch({ effects: markLines.of(numbers) });
  }

  #followOtherTabs() {
    const theirs = stored();
    if (theirs === null || theirs === this.#known) return;
    if (this.#isUnsaved) return this.#save();
    this.#known = theirs;
    const changes = difference(this.code, theirs);
    // A selection would grow over the new text, and the next key would replace it.
    const { from, to } = this.#view.state.selection.main;
    const isTouched = from < changes.to && to > changes.from;
    const selection = isTouched ? { anchor: Math.min(from, theirs.length) } : undefined;
    this.#view.dispatch({ changes, selection, annotations: NOT_TO_BE_UNDONE });
  }

  #save() {
    const theirs = stored();
    if (this.code === this.#known) {
      // Writing back what another tab sent could replace its next key.
      this.#isUnsaved = false;
    } else if (theirs !== null && theirs !== this.#known) {
      // Another tab has saved since this one last looked, so both versions are kept.
      this.#known = theirs;
      const insert = `\n# Another tab had this:\n${theirs.replace(/^/gm, "# ")}\n`;
      const changes = { from: this.#view.state.doc.length, insert };
      this.#view.dispatch({ changes, annotations: NOT_TO_BE_UNDONE });
    } else {
      try {
        localStorage.setItem(STORAGE_KEY, this.code);
        [this.#known, this.#isUnsaved] = [this.code, false];
      } catch {
        this.#isUnsaved = true;
      }
    }
    this.#onSave(!this.#isUnsaved);
  }
}
