// The game against a bot or a person. All that it knows of the rules comes from Python.
//
// This module is the game's one owner. Every press joins one queue, and so does the answer
// to every search, so each action sees what the one before it has left.

import { cellAt, drawBoard } from "./board.js";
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
/** Why the last press was refused. It stays on show until the next press. */
let refusal = "";
/** The settings that New game last used, until the person moves or opens a link. */
let unplayedSettings = "";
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

/**
 * Queue what the person has asked for. Unlike a search's answer, it ends old messages.
 * @param {() => unknown} action
 */
function enqueuePress(action) {
  enqueue(async () => {
    const before = link;
    refusal = "";
    await action();
    if (link === before) return;
    unplayedSettings = "";
    say("link-error", "");
  });
}

/** @param {string} text */
function fillBox(text) {
  input.value = text;
  seen = text;
}

/** @param {string} text What to say after the last refusal, if there is one. */
function tell(text) {
  say("preview", `${refusal} ${text}`.trim());
  part("messages").scrollTop = 0;
}

/** @param {string} reason */
function refuse(reason) {
  refusal = reason;
  tell("");
}

/** @param {Error} error */
function showError(error) {
  if (!(error instanceof Cancelled)) refuse(`Something went wrong. ${error.message}`);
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
    link = view.link;
    notes = undefined;
    part("position").scrollTop = 0;
  }
  if (view.refusal) refusal = view.refusal;
  history[remember](null, "", `#${link}`);
  draw();
  if (view.bot_to_move && !search) think("bot_move", (text) => apply("play", { text }));
}

function draw() {
  drawBoard(view.svg);
  for (const id of ["how", "status", "score", "fitting"]) say(id, view[id]);
  tell(view.preview);
  fillList("moves", notes ?? view.moves);
  // A disabled button would drop a press that comes just before the last move is drawn.
  part("review").setAttribute("aria-disabled", String(!view.is_over));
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

/** @param {string} what The start of a sentence that says what was not done. */
function whyNotNow(what) {
  if (view.is_over) return "The game is over. Undo a move, or start a new game.";
  // This is in the past tense, because it is still on show after the opponent has moved.
  return view.bot_to_move ? `${what}, because your opponent was still thinking.` : "";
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
  const reason = whyNotNow("Your move was not played") || ifEmpty;
  const before = link;
  if (reason) refuse(reason);
  else await apply("play", { text, typed: "" });
  return link !== before;
}

/** The box is emptied at once for the next move, and gets a refused one back. */
function playWhatIsTyped() {
  if (input.value !== seen) showWhatIsTyped();
  fillBox("");
  enqueuePress(async () => {
    await awaitHint();
    if (await play(typed)) typed = "";
  });
}

function askForHint() {
  const reason = view.is_over && view.has_hint ? "" : whyNotNow("No hint was given");
  if (reason) return refuse(reason);
  tell("Looking for a hint…");
  if (search) return;
  typed = "";
  think("find_hint", ({ move, message }) => {
    typed = move;
    hint = move;
    return apply("show", { message });
  });
}

function askForReview() {
  if (!view.is_over) return refuse("Only a finished game can be reviewed.");
  tell("Reviewing the game…");
  if (search) return;
  think("review_game", (review) => {
    notes = review.notes;
    return apply("show", { message: review.summary });
  });
}

function undo() {
  dropHint();
  return apply("undo");
}

/** @param {MouseEvent} event */
function clickCell(event) {
  const name = cellAt(event);
  if (!name) return;
  if (view.spells) respell((word) => word + name.at(-1));
  else enqueuePress(() => play(name));
}

/** @param {(word: string) => string} change What a press does to the word in the box. */
function respell(change) {
  enqueuePress(async () => {
    await awaitHint();
    typed = change(typed);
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
  enqueuePress(() => {
    dropHint();
    typed = text;
    return apply("show");
  });
}

/** Disable the settings that the chosen game has no use for. To hide them would move the rest. */
function showUsefulSettings() {
  const { game } = valuesOf("settings");
  const isPuzzle = game === "puzzle";
  for (const select of settings.querySelectorAll("select")) {
    if (select.name === "scoring") select.disabled = game !== "pigpen" && !isPuzzle;
    else if (select.name !== "game") select.disabled = isPuzzle;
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
  refusal = checked.doubt;
  unplayedSettings = "";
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
    refusal = "";
    say("link-error", "");
    // Back skips a game that was started again before any move, as by a double click.
    const isRepeat = JSON.stringify(chosen) === unplayedSettings;
    await apply("new_game", { settings: chosen }, isRepeat ? "replaceState" : "pushState");
    unplayedSettings = JSON.stringify(chosen);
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
  quick = forViews;
  thinker = forSearches;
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
    enqueuePress(askForHint);
    letEnterPlay();
  };
  part("erase").onclick = () => respell((word) => word.slice(0, -1));
  part("undo").onclick = () => enqueuePress(undo);
  part("review").onclick = () => enqueuePress(askForReview);
  document.addEventListener("click", followAnchor);
  addEventListener("hashchange", (event) => {
    // A move that was already under way may have written over the address since.
    const { hash } = new URL(event.newURL);
    enqueue(() => (isAnchor(hash) ? apply("show") : openLink(hash)));
  });
  const { hash } = location;
  typed = input.value;
  seen = input.value;
  enqueue(() => openLink(hash));
}
