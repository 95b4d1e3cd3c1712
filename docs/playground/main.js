import { part } from "./dom.js";
import { startEditor } from "./editor.js";
import { startPlay } from "./play.js";
import { Python } from "./python.js";

const [label, bar] = part("loading").children;
const python = new Python((text, share) => {
  label.textContent = text;
  if (share) bar.setAttribute("value", String(share));
});

// The theme's shortcuts, such as "n" for the next page, must not fire while typing.
part("playground").addEventListener("keydown", (event) => event.stopPropagation());
// Until Python is ready, a form would otherwise reload the page.
part("playground").addEventListener("submit", (event) => event.preventDefault());

try {
  const example = await python.call("example");
  await Promise.all([startPlay(python), startEditor(example)]);
  part("loading").hidden = true;
} catch (error) {
  label.textContent = `The playground can't start. ${error instanceof Error && error.message}`;
  bar.remove();
}
