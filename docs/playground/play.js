// The game against a bot or a person. All that it knows of the rules comes from Python.
//
// This module is the game's one owner. Every press joins one queue, and so does the answer
// to every search, so each action sees what the one before it has left.

import { fillList, find, onSubmit, part, say, valuesOf } from "./dom.js";
import { Cancelled } from "./python.js";

const settings = find("settings", HTMLFormElement);
const input = find("move", HTMLInputElement);
// A search this near its end is left to finish, since starting Python again takes longer.
const PATIENCE = 300;
/** @type {import("./python.js").Python} */
let quick;
/** @type {import("./python.js").Python} */
let thinker;

/** The settings and the moves, which the page's address holds too. */
let link = "";
/** @type {any} What Python last said about that link. */
let view;
/** @type {string[] | undefined} The review of this game, if there is one. */
let notes;
/** The box's text as the actions so far have left it. The box catches up after the last. */
let typed = "";
/** What the box held when we last read it or wrote to it. */
let seen = "";
let hint = "";
/** @type {{name: string, isRunning: boolean, finish: () => Promise<unknown>} | undefined} */
let search;
let waiting = 0;
let areSettingsChosen = false;
let queue = Promise.resolve();

/** @param {() => unknown} action */
function enqueue(action) {
  waiting++;
  queue = queue
    .then(action)
    .catch(showError)
    .then(() => {
      if (--waiting === 0 && input.value === seen && seen !== typed) fillBox(typed);
    });
}

/** @param {string} text */
function fillBox(text) {
  input.value = seen = text;
}

/** @param {Error} error */
function showError(error) {
  if (!(error instanceof Cancelled)) say("preview", `Something went wrong. ${error.message}`);
}

/**
 * Ask Python for the view after an action, and show it.
 * @param {string} name
 * @param {object} options
 * @param {"pushState" | "replaceState"} remember
 */
async function apply(name, options = {}, remember = "replaceState") {
  view = await quick.call(name, { link, typed, ...options });
  if (view.link !== link || remember === "pushState") {
    cancelSearch();
    dropHint();
    [link, notes] = [view.link, undefined];
  }
  history[remember](null, "", `#${link}`);
  draw();
  if (view.bot_to_move && !search) think("bot_move", (text) => apply("play", { text }));
}

function draw() {
  part("board").innerHTML = view.svg;
  for (const id of ["how", "status", "preview", "fitting"]) say(id, view[id]);
  fillList("moves", notes ?? view.moves);
  part("review").hidden = !view.is_over;
}

/**
 * Start a search. Its answer joins the queue, and counts only if it is still wanted then.
 * @param {string} name
 * @param {(answer: any) => unknown} use
 */
function think(name, use) {
  // It waits for any search that is being given up, so as not to be cancelled with it.
  const answer = givingUp.then(() => search === mine && thinker.call(name, { link }));
  const settled = answer
    .catch(() => {})
    .then(() => {
      mine.isRunning = false;
    });
  /** @type {NonNullable<typeof search>} */
  const mine = {
    name,
    isRunning: true,
    async finish() {
      await settled;
      if (search !== mine) return;
      search = undefined;
      return use(await answer);
    },
  };
  search = mine;
  settled.then(() => enqueue(mine.finish));
}

/** @type {Promise<unknown>} */
let givingUp = Promise.resolve();

function cancelSearch() {
  const unwanted = search;
  search = undefined;
  if (!unwanted?.isRunning) return;
  givingUp = givingUp
    .then(() => new Promise((resolve) => setTimeout(resolve, PATIENCE)))
    .then(() => thinker.cancel());
}

/** @param {string} what What to say that the person must wait to do. */
function whyNotNow(what) {
  if (view.is_over) return "The game is over. Undo a move, or start a new game.";
  return view.bot_to_move ? `Your opponent is still thinking, so wait to ${what}.` : "";
}

/** An action that uses the box holds the queue until a hint has filled it. */
const awaitHint = () => search?.name === "find_hint" && search.finish();

function dropHint() {
  if (search?.name === "find_hint") cancelSearch();
  if (typed === hint) typed = "";
  hint = "";
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether it was played.
 */
async function play(text) {
  const ifEmpty = text.trim() ? "" : "Type a move first, or click on the board.";
  const [before, refusal] = [link, whyNotNow("move") || ifEmpty];
  if (refusal) say("preview", refusal);
  else await apply("play", { text, typed: "" });
  return link !== before;
}

/** The box is emptied at once for the next move, and gets a refused one back. */
function playWhatIsTyped() {
  if (input.value !== seen) showWhatIsTyped();
  fillBox("");
  enqueue(async () => {
    await awaitHint();
    if (await play(typed)) typed = "";
  });
}

function askForHint() {
  const refusal = view.is_over && view.has_hint ? "" : whyNotNow("ask for a hint");
  say("preview", refusal || "Looking for a hint…");
  if (refusal || search) return;
  typed = "";
  think("find_hint", ({ move, message }) => {
    typed = hint = move;
    return apply("show", { message });
  });
}

function askForReview() {
  if (!view.is_over) return say("preview", "Only a finished game can be reviewed.");
  say("preview", "Reviewing the game…");
  if (search) return;
  think("review_game", (review) => {
    notes = review.notes;
    return apply("show", { message: review.summary });
  });
}

/** @param {MouseEvent} event */
function clickCell({ target }) {
  const name = target instanceof Element && target.closest("g")?.getAttribute("data-name");
  if (!name) return;
  if (!view.spells) return enqueue(() => play(name));
  enqueue(async () => {
    await awaitHint();
    typed += name.at(-1);
    return apply("show");
  });
  letEnterPlay();
}

/** On a touch screen, focusing the box would put a keyboard over the board. */
function letEnterPlay() {
  const target = matchMedia("(pointer: coarse)").matches ? part("play") : input;
  target.focus({ preventScroll: true });
}

function showWhatIsTyped() {
  const text = input.value;
  seen = text;
  enqueue(() => {
    dropHint();
    typed = text;
    return apply("show");
  });
}

/** Hide the settings that the chosen game has no use for. */
function showUsefulSettings() {
  const { game } = valuesOf("settings");
  for (const label of settings.querySelectorAll("label")) {
    const name = label.querySelector("select")?.name;
    const isForPigpen = game === "pigpen" || game === "puzzle";
    label.hidden = name === "scoring" ? !isForPigpen : name !== "game" && game === "puzzle";
  }
}

/** @param {string} hash */
const isAnchor = (hash) => hash.length < 2 || Boolean(document.getElementById(hash.slice(1)));

/** @param {string} hash */
async function openLink(hash) {
  const checked = await quick.call("check_link", { link: isAnchor(hash) ? "" : hash.slice(1) });
  say("link-error", checked.error);
  if (view && checked.error && !hash.includes("=")) return apply("show");
  dropHint();
  // Settings that were chosen while Python loaded are for a new game, and must stay.
  for (const select of view || !areSettingsChosen ? settings.querySelectorAll("select") : []) {
    select.value = new URLSearchParams(checked.link).get(select.name) ?? "";
  }
  showUsefulSettings();
  await apply("show", { link: checked.link });
}

function startNewGame() {
  const chosen = valuesOf("settings");
  areSettingsChosen = true;
  fillBox("");
  letEnterPlay();
  enqueue(async () => {
    typed = "";
    say("link-error", "");
    await apply("new_game", { settings: chosen }, "pushState");
    part("table").scrollIntoView({ block: "nearest" });
  });
}

/**
 * Follow a link within the page, but leave the game in the address.
 * @param {MouseEvent} event
 */
function followAnchor(event) {
  const anchor = event.target instanceof Element && event.target.closest("a");
  if (!anchor || anchor.pathname !== location.pathname) return;
  const target = document.getElementById(anchor.hash.slice(1));
  if (!target) return;
  event.preventDefault();
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

/**
 * @param {import("./python.js").Python} forViews
 * @param {import("./python.js").Python} forSearches
 */
export function startPlay(forViews, forSearches) {
  [quick, thinker] = [forViews, forSearches];
  const selects = [...settings.querySelectorAll("select")];
  areSettingsChosen = selects.some((select) => select.selectedIndex > 0);
  settings.onchange = () => {
    areSettingsChosen = true;
    showUsefulSettings();
  };
  onSubmit("settings", startNewGame);
  onSubmit("move-form", playWhatIsTyped);
  input.oninput = showWhatIsTyped;
  part("board").onclick = clickCell;
  part("hint").onclick = () => {
    enqueue(askForHint);
    letEnterPlay();
  };
  part("undo").onclick = () =>
    enqueue(() => {
      dropHint();
      return apply("undo");
    });
  part("review").onclick = () => enqueue(askForReview);
  document.addEventListener("click", followAnchor);
  addEventListener("hashchange", () => {
    const { hash } = location;
    enqueue(() => (isAnchor(hash) ? apply("show") : openLink(hash)));
  });
  const { hash } = location;
  typed = seen = input.value;
  enqueue(() => openLink(hash));
}
