// The theme's search reads "--resume" as "not resume", and ranks an API name like any word.
// So these two kinds of query also get exact matches, which are listed first.

const MOST_NAMES = 6;
const LONGEST_SUMMARY = 160;
const FLAGS = /(?<![\w-])--\w[\w-]*/g;
const box = document.querySelector(".md-search__input");
const results = document.querySelector(".md-search-result__list");
/** @typedef {{location: string, title: string, text: string}} Section */
/** @typedef {{section: Section, title: string}} Match */
/** @type {Promise<Section[]> | undefined} */
let sections;

/** @param {string} html */
const textOf = (html) => new DOMParser().parseFromString(html, "text/html").body.textContent;

/** @type {(text: string) => string[]} */
const flagsIn = (text) => text.match(FLAGS) ?? [];

/**
 * Return the command that a section is a flag of, going by an anchor such as "play--level".
 * @param {Section} section
 */
const commandOf = (section) => section.location.match(/^commands\/#(\w+)--/)?.[1] ?? "";

/**
 * Find a flag's entry under each command that has it, and then the sections that mention it.
 * @param {Section[]} all
 * @param {string} flag
 * @param {string[]} words The query's words. A command that is among them comes first.
 * @returns {Match[]}
 */
function flagMatches(all, flag, words) {
  const entries = all.filter(commandOf);
  const whole = entries.filter(({ title }) => flagsIn(title).includes(flag));
  // Until a whole flag has been typed, the flags that start in the same way are offered.
  const begun = entries.filter(({ title }) => flagsIn(title).some((each) => each.startsWith(flag)));
  const found = whole.length ? whole : begun;
  /** @param {Section} section */
  const rank = (section) => (words.includes(commandOf(section)) ? 0 : 1);
  found.sort((a, b) => rank(a) - rank(b));
  const mentions = all.filter(
    ({ location, text }) => !location.startsWith("commands/#") && flagsIn(text).includes(flag),
  );
  return [
    ...found.map((section) => ({
      section,
      title: `${textOf(section.title)} in pencilgames ${commandOf(section)}`,
    })),
    ...mentions.map((section) => ({ section, title: `${flag} in ${textOf(section.title)}` })),
  ];
}

/**
 * Find the entries of the reference whose dotted names end as the query does.
 * @param {Section[]} all
 * @param {string} query
 * @returns {Match[]}
 */
function nameMatches(all, query) {
  // The package's name is dropped, because `pg.Pigpen` is listed as `pencilgames.pigpen.Pigpen`.
  const ending = `.${query.replace(/\(.*/, "").replace(/^(pg|pencilgames)\./i, "")}`;
  // A name in the query's own letter case comes first, and then the shortest does.
  /** @param {string} name */
  const rank = (name) => name.split(".").length + (`.${name}`.endsWith(ending) ? 0 : 10);
  return all
    .map((section) => ({ section, title: section.location.split("#")[1] ?? "" }))
    .filter(({ title }) => title.startsWith("pencilgames"))
    .filter(({ title }) => `.${title}`.toLowerCase().endsWith(ending.toLowerCase()))
    .sort((a, b) => rank(a.title) - rank(b.title))
    .slice(0, MOST_NAMES);
}

/**
 * @param {Section[]} all
 * @param {string} query
 */
function exactMatches(all, query) {
  const lowerCase = query.toLowerCase();
  const [flag] = flagsIn(lowerCase);
  return flag ? flagMatches(all, flag, lowerCase.split(/\s+/)) : nameMatches(all, query);
}

/**
 * On a narrow screen the theme locks the page under the search. It scrolls back to the old place
 * when it unlocks the page, so a result on the same page can be scrolled to only after that.
 * @param {HTMLAnchorElement} link
 */
function scrollOnceUnlocked(link) {
  const lock = "data-md-scrolllock";
  if (link.pathname !== location.pathname || !document.body.hasAttribute(lock)) return;
  const entry = document.getElementById(decodeURIComponent(link.hash.slice(1)));
  const observer = new MutationObserver(() => {
    observer.disconnect();
    (entry ?? document.body).scrollIntoView();
  });
  observer.observe(document.body, { attributeFilter: [lock] });
}

/** @param {Match} match */
function listItem({ section, title }) {
  const item = document.createElement("li");
  item.className = "md-search-result__item";
  item.innerHTML = `<a class="md-search-result__link" tabindex="-1">
    <article class="md-search-result__article md-typeset" data-md-score="1000000">
    <h2></h2><p></p></article></a>`;
  const [link, heading, text] = item.querySelectorAll("a, h2, p");
  link.setAttribute("href", new URL(section.location, import.meta.url).href);
  heading.textContent = title;
  const summary = textOf(section.text);
  text.textContent =
    summary.length > LONGEST_SUMMARY ? `${summary.slice(0, LONGEST_SUMMARY)}…` : summary;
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
    exact.replaceChildren(...matches.map(listItem));
  };
  for (const name of ["input", "focus"]) box.addEventListener(name, update);
  results.parentElement?.addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (link) scrollOnceUnlocked(link);
  });
  box.form?.addEventListener("reset", () => exact.replaceChildren());
}
