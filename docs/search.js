// The theme's search reads "--resume" as "not resume", and ranks an API name like any word.
// So these two kinds of query also get exact matches, which are listed first.

const MOST_MATCHES = 6;
const TIME_TO_UNLOCK = 300;
const box = document.querySelector(".md-search__input");
const results = document.querySelector(".md-search-result__list");
/** @typedef {{location: string, title: string, text: string}} Section */
/** @type {Promise<Section[]> | undefined} */
let sections;

/** @param {string} html */
const textOf = (html) => new DOMParser().parseFromString(html, "text/html").body.textContent;

/**
 * @param {Section[]} all
 * @param {string} query
 * @returns {{section: Section, title: string}[]}
 */
function exactMatches(all, query) {
  const [, before, flag] = query.match(/^(.*?\s|)(--[\w-]+)/) ?? [];
  if (flag) {
    const command = `#pencilgames-${before.replace("pencilgames", "").trim().split(" ")[0]}`;
    const count = (/** @type {Section} */ { text }) => text.split(flag).length - 1;
    /** @param {Section} section */
    const weight = (section) => count(section) + (section.location.endsWith(command) ? 100 : 0);
    const found = all.filter(count).sort((a, b) => weight(b) - weight(a));
    return found.map((section) => ({ section, title: `${flag} in ${textOf(section.title)}` }));
  }
  const name = query.replace(/\(.*/, "").replace(/^pg\./, "pencilgames.");
  const named = all.map((section) => ({ section, title: section.location.split("#")[1] ?? "" }));
  /** @param {string} title */
  const rank = (title) => title.split(".").length + (title.endsWith(name) ? 0 : 10);
  return named
    .filter(({ title }) => title.startsWith("pencilgames"))
    .filter(({ title }) => `.${title}`.toLowerCase().endsWith(`.${name.toLowerCase()}`))
    .sort((a, b) => rank(a.title) - rank(b.title));
}

/** @param {{section: Section, title: string}} match */
function listItem({ section, title }) {
  const item = document.createElement("li");
  item.className = "md-search-result__item";
  item.innerHTML = `<a class="md-search-result__link" tabindex="-1">
    <article class="md-search-result__article md-typeset" data-md-score="1000000">
    <h2></h2><p></p></article></a>`;
  const [link, heading, text] = item.querySelectorAll("a, h2, p");
  link.setAttribute("href", new URL(section.location, import.meta.url).href);
  heading.textContent = title;
  text.textContent = `${textOf(section.text).slice(0, 160)}…`;
  return item;
}

if (box instanceof HTMLInputElement && results) {
  const exact = document.createElement("ol");
  exact.className = "md-search-result__list exact-matches";
  results.before(exact);
  const update = async () => {
    if (box.value) {
      const index = new URL("search/search_index.json", import.meta.url);
      sections ??= fetch(index)
        .then(async (response) => (await response.json()).docs)
        .catch(() => {
          sections = undefined; // The next key tries again.
        });
    }
    const all = (await sections) ?? [];
    const matches = box.value.trim() ? exactMatches(all, box.value.trim()) : [];
    exact.replaceChildren(...matches.slice(0, MOST_MATCHES).map(listItem));
  };
  for (const name of ["input", "focus"]) box.addEventListener(name, update);
  // On a narrow screen the theme locks the page under the search, and puts it back on closing.
  results.parentElement?.addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    const toggle = document.querySelector("[data-md-toggle=search]");
    if (!link || link.pathname !== location.pathname) return;
    if (toggle instanceof HTMLInputElement && toggle.checked) toggle.click();
    const entry = document.getElementById(decodeURIComponent(link.hash.slice(1)));
    setTimeout(() => entry?.scrollIntoView(), TIME_TO_UNLOCK);
  });
  box.form?.addEventListener("reset", () => exact.replaceChildren());
}
