// The code editor. This file is bundled with CodeMirror when the site is built.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
  temporarilySetTabFocusMode,
} from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const INDENT = "    ";
const ERROR_LINE = Decoration.line({ class: "error-line" });

/** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
const setErrorMarks = StateEffect.define();
const errorMarks = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const newMarks = effects.find((effect) => effect.is(setErrorMarks))?.value;
    return newMarks ?? marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const FOR_READING = [
  lineNumbers(),
  errorMarks,
  python(),
  syntaxHighlighting(classHighlighter),
  EditorView.contentAttributes.of({
    "aria-label": "Your bot's code",
    "aria-describedby": "editor-help",
    // Read-only code must take the focus too, so that the keyboard can select and copy it.
    tabindex: "0",
  }),
  // By default, Escape only clears a selection, and the next Tab would then indent.
  keymap.of([{ key: "Escape", run: temporarilySetTabFocusMode }, ...defaultKeymap]),
];
const FOR_EDITING = [
  history(),
  indentUnit.of(INDENT),
  indentOnInput(),
  keymap.of([...historyKeymap, indentWithTab]),
  EditorView.clipboardInputFilter.of((text) => text.replaceAll("\t", INDENT)),
];
const READ_ONLY = [EditorState.readOnly.of(true), EditorView.editable.of(false)];

/** An editor of Python code, which can be made read-only for a while. */
export class Editor {
  #view;
  /** The code and its undo history, which are set aside while the editor is read-only. */
  #editableState;

  /**
   * @param {HTMLElement} parent
   * @param {string} code
   * @param {() => void} onEdit Is called after each change, unless the editor is read-only.
   */
  constructor(parent, code, onEdit) {
    const listener = EditorView.updateListener.of(({ docChanged }) => {
      if (docChanged) onEdit();
    });
    const extensions = [FOR_READING, FOR_EDITING, listener];
    this.#editableState = EditorState.create({ doc: code, extensions });
    this.#view = new EditorView({ parent, state: this.#editableState });
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  /** Replace all of the code as one edit, which Undo takes back whole. */
  set code(code) {
    if (code === this.code) return;
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: code },
      selection: { anchor: 0 },
      effects: setErrorMarks.of(Decoration.none),
      annotations: isolateHistory.of("full"),
    });
  }

  get isReadOnly() {
    return this.#view.state.readOnly;
  }

  makeReadOnly() {
    this.#editableState = this.#view.state;
    this.#switchTo(EditorState.create({ extensions: [FOR_READING, READ_ONLY] }));
  }

  /** However often the code was replaced while it was read-only, that becomes one edit. */
  resumeEditing() {
    this.#switchTo(this.#editableState);
    this.#view.focus();
  }

  /** @param {number[]} numbers */
  markErrorLines(numbers) {
    const { doc } = this.#view.state;
    const inRange = numbers.filter((number) => number >= 1 && number <= doc.lines);
    const marks = inRange.map((number) => ERROR_LINE.range(doc.line(number).from));
    this.#view.dispatch({ effects: setErrorMarks.of(Decoration.set(marks, true)) });
  }

  /**
   * Change to another state, but go on showing the same code and error marks.
   * @param {EditorState} state
   */
  #switchTo(state) {
    const code = this.code;
    const marks = this.#view.state.field(errorMarks);
    this.#view.setState(state);
    this.code = code;
    this.#view.dispatch({ effects: setErrorMarks.of(marks) });
  }
}
