// The picture of the board, and the cell that a click on it means.

import { part } from "./dom.js";

/**
 * Change the picture in place. A browser drops a click if the element that was pressed is
 * replaced before the release, and the opponent can move at any moment.
 * @param {string} svg
 */
export function drawBoard(svg) {
  const template = document.createElement("template");
  template.innerHTML = svg;
  copyChildren(template.content, part("board"));
}

/** @param {MouseEvent} event */
export function cellAt({ target }) {
  const cell = target instanceof Element ? target.closest("[data-name]") : null;
  return cell?.getAttribute("data-name");
}

/**
 * Give `to` the children of `from`, keeping each element that is already of the right kind.
 * @param {Node} from
 * @param {Node} to
 */
function copyChildren(from, to) {
  const oldChildren = [...to.childNodes];
  for (const wanted of [...from.childNodes]) {
    const old = oldChildren.shift();
    if (!old) {
      to.appendChild(wanted);
    } else if (
      old instanceof Element &&
      wanted instanceof Element &&
      old.tagName === wanted.tagName
    ) {
      copyAttributes(wanted, old);
      copyChildren(wanted, old);
    } else {
      old.replaceWith(wanted);
    }
  }
  for (const extra of oldChildren) extra.remove();
}

/**
 * @param {Element} from
 * @param {Element} to
 */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) {
    if (!from.hasAttribute(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) to.setAttribute(name, value);
}
