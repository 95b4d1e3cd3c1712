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
let hint = "";
/** @type {{name: string, isRunning: boolean, isToBePlayed?: boolean} | undefined} */
let search;
let areSettingsChosen = false;
let queue = Promise.resolve();

/** @param {() => unknown} action */
function enqueue(action) {
  queue = queue.then(action).then(() => {}, showError);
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
  view = await quick.call(name, { link, typed: hint || input.value, ...options });
  if (view.link !== link || remember === "pushState") {
    cancelSearch();
    if (input.value === hint) input.value = "";
    [link, hint, notes] = [view.link, "", undefined];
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
 * @param {(answer: any, isToBePlayed?: boolean) => unknown} use
 */
function think(name, use) {
  /** @type {NonNullable<typeof search>} */
  const mine = { name, isRunning: true };
  search = mine;
  const finish = (/** @type {() => unknown} */ action) => {
    mine.isRunning = false;
    enqueue(() => {
      if (search !== mine) return;
      search = undefined;
      return action();
    });
  };
  // It waits for any search that is being given up, so as not to be cancelled with it.
  const answer = givingUp.then(() => search === mine && thinker.call(name, { link }));
  answer.then(
    (found) => finish(() => use(found, mine.isToBePlayed)),
    (error) => finish(() => showError(error)),
  );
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

/** @param {string} text */
async function play(text) {
  let refusal = whyNotNow("move");
  if (!refusal && !text.trim() && !hint) {
    if (search?.name === "find_hint") return Object.assign(search, { isToBePlayed: true });
    refusal = "Type a move first, or click on the board.";
  }
  const before = link;
  if (refusal) say("preview", refusal);
  else await apply("play", { text: text.trim() || hint, typed: input.value });
  return link === before;
}

/** The box is emptied at once for the next move, and gets a refused one back. */
function playWhatIsTyped() {
  const text = input.value;
  input.value = "";
  enqueue(async () => {
    if ((await play(text)) && !input.value) input.value = text;
  });
}

function askForHint() {
  const refusal = view.is_over && view.has_hint ? "" : whyNotNow("ask for a hint");
  say("preview", refusal || "Looking for a hint…");
  if (refusal || search) return;
  think("find_hint", async ({ move, message }, isToBePlayed) => {
    if (move && isToBePlayed) return play(move);
    hint = move;
    input.value ||= move;
    await apply("show", { message });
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
  input.value += name.at(-1);
  showWhatIsTyped();
  letEnterPlay();
}

/** On a touch screen, focusing the box would put a keyboard over the board. */
function letEnterPlay() {
  const target = matchMedia("(pointer: coarse)").matches ? part("play") : input;
  target.focus({ preventScroll: true });
}

function showWhatIsTyped() {
  enqueue(() => {
    hint = "";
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
async function openLink(hash) {
  const checked = await quick.call("check_link", { link: hash.includes("=") ? hash.slice(1) : "" });
  say("link-error", checked.error);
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
  input.value = "";
  letEnterPlay();
  enqueue(async () => {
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
  part("undo").onclick = () => enqueue(() => apply("undo"));
  part("review").onclick = () => enqueue(askForReview);
  document.addEventListener("click", followAnchor);
  addEventListener("hashchange", () => {
    const { hash } = location;
    enqueue(() => (hash.includes("=") ? openLink(hash) : apply("show")));
  });
  const { hash } = location;
  enqueue(() => openLink(hash));
}
