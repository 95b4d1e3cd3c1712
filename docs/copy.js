// Make the copy button of a Python or shell session copy only what is typed.
const PROMPTS = { pycon: [">>> ", "... "], console: ["$ "] };

for (const [language, [first, next]] of Object.entries(PROMPTS)) {
  for (const code of document.querySelectorAll(`.language-${language} code`)) {
    const typed = [];
    let continues = false;
    for (const line of (code.textContent ?? "").split("\n")) {
      continues = line.startsWith(first) || (continues && `${line} `.startsWith(next));
      if (continues) typed.push(line.slice(first.length));
    }
    code.setAttribute("data-copy", `${typed.join("\n")}\n`);
  }
}
