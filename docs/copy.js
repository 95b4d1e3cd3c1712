// Make an example's copy button copy what a reader would have to type.

/**
 * Return the typed lines of a session, without its prompts and its output.
 * @param {string} session
 * @param {string} prompt
 * @param {string} [continuation] The prompt of a statement's later lines.
 */
function typedIn(session, prompt, continuation) {
  const typed = [];
  let isTyped = false;
  for (const line of session.split("\n")) {
    const continues = continuation !== undefined && `${line} `.startsWith(continuation);
    isTyped = line.startsWith(prompt) || (isTyped && continues);
    if (isTyped) typed.push(line.slice(prompt.length));
  }
  return typed.join("\n");
}

/**
 * Python's prompt runs a block only after a blank line, so add one if the code ends in a block.
 * @param {string} python
 */
function withBlockClosed(python) {
  const code = python.trimEnd();
  const lastLine = code.slice(code.lastIndexOf("\n") + 1);
  const endsInBlock = /^(\s|(class|def|for|if|while|with) )/.test(lastLine);
  return endsInBlock ? `${code}\n\n` : code;
}

/** @type {Record<string, (shown: string) => string>} */
const TEXT_TO_COPY = {
  console: (shown) => typedIn(shown, "$ "),
  pycon: (shown) => withBlockClosed(typedIn(shown, ">>> ", "... ")),
  python: withBlockClosed,
};

for (const [language, textToCopy] of Object.entries(TEXT_TO_COPY)) {
  for (const code of document.querySelectorAll(`.language-${language} code`)) {
    const text = textToCopy(code.textContent);
    code.setAttribute("data-copy", text);
    // The theme trims the end of `data-copy`, but it copies a button's own text unchanged.
    // It adds the button later, so the button is given its text when it is clicked.
    const example = code.closest(".highlight");
    example?.addEventListener("click", () => {
      example.querySelector("[data-clipboard-target]")?.setAttribute("data-clipboard-text", text);
    });
  }
}
