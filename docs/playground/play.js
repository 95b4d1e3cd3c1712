// The game against a bot or a person. All that it knows of the rules comes from Python.

import { fillList, find, onSubmit, part, say, valuesOf } from "./dom.js";

const settings = find("settings", HTMLFormElement);
const input = find("move", HTMLInputElement);
/** @type {import("./python.js").Python} */
let python;
/** The settings and the moves, which the page's address holds too. */
let link = "";
/** @type {any} */
let view;
/** Each request makes the answers to earlier ones out of date. */
let latest = 0;

/**
 * @param {string} name
 * @param {object} options
 */
async function update(name, options = {}) {
  const request = ++latest;
  const answer = await python.call(name, { link, ...options });
  if (request !== latest) return;
  view = answer;
  if (link !== view.link) input.value = "";
  link = view.link;
  history.replaceState(null, "", `#${link}`);
  draw();
  if (view.bot_to_move) await update("bot_move");
}

function draw() {
  part("board").innerHTML = view.svg;
  for (const id of ["how", "status", "preview", "fitting"]) say(id, view[id]);
  fillList("moves", view.moves);
  input.readOnly = view.bot_to_move || view.is_over;
  part("review").hidden = !view.is_over;
}

/**
 * Act only on a person's turn, so that nothing is lost while a bot thinks.
 * @param {string} name
 */
function onMyTurn(name) {
  if (!input.readOnly) return update(name, { typed: input.value });
}

async function play() {
  if (input.readOnly) return;
  const typed = input.value;
  input.readOnly = true;
  await update("play", { typed });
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

async function openLink() {
  say("link-error", "");
  link = location.hash.includes("=") ? location.hash.slice(1) : "";
  const checked = await python.call("check_link", { link });
  link = checked.link;
  say("link-error", checked.error);
  for (const select of settings.querySelectorAll("select")) {
    select.value = new URLSearchParams(link).get(select.name) ?? "";
  }
  showUsefulSettings();
  update("show");
}

/** @param {MouseEvent} event */
function clickCell({ target }) {
  const cell = target instanceof Element && target.closest("[data-cell]");
  if (!cell || input.readOnly) return;
  const name = view.cell_names[Number(cell.getAttribute("data-cell"))];
  input.value = view.spells ? input.value + name : name;
  return view.spells ? onMyTurn("show") : play();
}

/** @param {import("./python.js").Python} library */
export async function startPlay(library) {
  python = library;
  onSubmit("settings", () => {
    say("link-error", "");
    update("new_game", { settings: valuesOf("settings") });
    input.focus();
  });
  settings.onchange = showUsefulSettings;
  onSubmit("move-form", play);
  input.oninput = () => onMyTurn("show");
  part("board").onclick = clickCell;
  part("hint").onclick = () => view.bot_to_move || update("give_hint");
  part("undo").onclick = () => update("undo");
  part("review").onclick = () => {
    say("preview", "Reviewing the game…");
    update("review_game");
  };
  addEventListener("hashchange", () => location.hash.includes("=") && openLink());
  await openLink();
}
