/**
 * Find an element of the page, and check its kind.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page lacks #${id}.`);
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * Show text, which is never read as HTML.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  part(id).textContent = text;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {Node[]} children
 */
export function create(tag, properties, children = []) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {string[]} texts
 */
export function fillList(id, texts) {
  part(id).replaceChildren(...texts.map((textContent) => create("li", { textContent })));
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  part(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** @param {string} id */
export const valuesOf = (id) => Object.fromEntries(new FormData(find(id, HTMLFormElement)));
