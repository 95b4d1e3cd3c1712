// Running the user's own bot, and showing its games, prints and errors as they come.

import { create, find, onSubmit, part, say, valuesOf } from "./dom.js";
import { Cancelled } from "./python.js";
import { read, write } from "./storage.js";
import { openEditor } from "./stored-code.js";

const MOST_PRINTED = 20_000;
// A call through C code, such as max or cache, uses the browser's stack, which is small.
const TOO_DEEP =
  "Your bot's recursion went too deep for the browser. Check that it stops, or limit its depth.";
const which = find("which", HTMLSelectElement);
const stop = find("stop", HTMLButtonElement);
/** @type {import("./python.js").Python} */
let quick;
/** @type {import("./python.js").Python} */
let runner;
/** @type {import("./editor.js").Editor} */
let editor;

/** @type {{record: object, label: string, plies: number, error?: Failure}[]} */
let games = [];
/** @typedef {{summary: string, message: string, text: string, line: number}} Failure */
let ply = 0;
let printed = "";
let isCut = false;
let printTimer = 0;
/** @type {{score: string, settings: string} | undefined} */
let previous;

// This doesn't wait for Python, because the form can be used while Python loads.
keepSettingsAcrossReloads();

/** Each tab keeps its own settings, so two tabs can run the bot at different games. */
function keepSettingsAcrossReloads() {
  const form = find("run-form", HTMLFormElement);
  for (const name of ["game", "level", "seed"]) {
    const field = form[name];
    const key = `pencilgames-run-${name}`;
    field.value = read("sessionStorage", key) ?? field.value;
    field.addEventListener("input", () => write("sessionStorage", key, field.value));
  }
}

/** @param {string} text */
function addPrinted(text) {
  printed += text;
  if (printed.length > 2 * MOST_PRINTED) cutPrinted();
  if (!printTimer) printTimer = setTimeout(showPrinted, 50);
}

function cutPrinted() {
  isCut ||= printed.length > MOST_PRINTED;
  printed = printed.slice(-MOST_PRINTED);
}

function showPrinted() {
  printTimer = 0;
  cutPrinted();
  say("printed", printed);
  part("printed-cut").hidden = !isCut;
  part("printed").scrollTop = part("printed").scrollHeight;
}

/** @param {number} wanted */
async function showFrame(wanted) {
  const { record, plies } = games[which.selectedIndex];
  ply = Math.max(0, Math.min(plies, wanted));
  const { svg, caption } = await quick.call("frame", { record, ply });
  // As an image, a picture can run no script in this page.
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const marks = new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("desc");
  part("frame").replaceChildren(create("img", { src, alt: `${caption} ${marks?.textContent}` }));
  say("ply", caption);
}

/** @param {number} index */
function openAtTheEnd(index) {
  which.selectedIndex = index;
  showFrame(games[index].plies);
}

/**
 * List each kind of error once, with a button for each game that it ended.
 * @param {{error: Failure, game?: number}[]} failures
 */
function showErrors(failures) {
  const groups = Map.groupBy(failures, ({ error }) => error.summary);
  const items = [...groups].map(([summary, alike]) => {
    const heading = create("strong", {});
    const details = create("pre", {});
    const count = alike.length > 1 ? ` (${alike.length} games)` : "";
    const show = (/** @type {Failure} */ { message, text }) => {
      heading.textContent = summary + count + (message && `: ${message}`);
      details.textContent = text;
    };
    show((alike.find(({ game }) => game === which.selectedIndex) ?? alike[0]).error);
    const buttons = alike.flatMap(({ error, game }) => {
      if (game === undefined) return [];
      const textContent = `Game ${game + 1}, move ${games[game].plies + 1}`;
      const onclick = () => {
        show(error);
        openAtTheEnd(game);
        part("viewer").scrollIntoView({ block: "nearest" });
      };
      return create("button", { textContent, onclick });
    });
    return create("div", {}, [heading, details, create("p", { className: "row" }, buttons)]);
  });
  part("run-error").replaceChildren(...items);
  editor.markErrorLines([...new Set(failures.map(({ error }) => error.line))]);
}

function showErrorsOfGames() {
  showErrors(games.flatMap(({ error }, game) => (error ? { error, game } : [])));
}

/** @param {(typeof games)[number]} game */
function addGame(game) {
  const isFirstError = game.error && !games.some(({ error }) => error);
  games.push(game);
  which.add(new Option(`${games.length}. ${game.label}`));
  part("viewer").hidden = false;
  if (isFirstError) openAtTheEnd(games.length - 1);
  else if (games.length === 1) showFrame(0);
  if (game.error) showErrorsOfGames();
  say("run-status", `Played ${games.length} of 20 games…`);
}

/**
 * @param {string} settings
 * @param {boolean} isWhole
 */
async function showStandings(settings, isWhole) {
  const records = games.map(({ record }) => record);
  const { rows, score, sentence } = await quick.call("standings", { records });
  const cells = (/** @type {string[]} */ row, /** @type {number} */ at) =>
    row.map((textContent) => create(at ? "td" : "th", { textContent }));
  const table = create("table", { className: "scores" }, [
    ...rows.map((/** @type {string[]} */ row, /** @type {number} */ at) =>
      create("tr", {}, cells(row, at)),
    ),
  ]);
  let textContent = sentence;
  if (previous) {
    const other = previous.settings === settings ? "" : `, with ${previous.settings}`;
    textContent += ` The previous run scored ${previous.score}${other}.`;
  }
  part("standings").replaceChildren(table, create("p", { textContent }));
  if (isWhole) previous = { score, settings };
}

async function run() {
  if (!stop.disabled) return say("run-status", "It is still running. Press Stop first.");
  stop.disabled = false;
  games = [];
  printed = "";
  isCut = false;
  showPrinted();
  showErrors([]);
  for (const id of ["standings", "which"]) say(id, "");
  part("viewer").hidden = true;
  say("run-status", "Starting…");

  const options = valuesOf("run-form");
  let status = "Finished.";
  try {
    const error = await runner.call("run_bot", { code: editor.code, ...options }, (event) => {
      if ("printed" in event) addPrinted(event.printed);
      else if ("game" in event) addGame(event.game);
      else say("run-status", "Running…");
    });
    if (error) {
      status = "Your code has an error.";
      showErrors([{ error }]);
    }
  } catch (error) {
    status = error instanceof Cancelled ? "Stopped." : `Python has failed. ${error}`;
    if (/call stack|too much recursion/i.test(status)) status = TOO_DEEP;
    if (!(error instanceof Cancelled)) runner.restart();
  }
  const settings = `${options.game} against ${options.level} and seed ${options.seed}`;
  if (games.length) await showStandings(settings, status === "Finished.");
  const forfeits = games.filter(({ error }) => error).length;
  const lost = forfeits ? ` Your bot forfeited ${forfeits} of ${games.length} games.` : "";
  say("run-status", status + lost);
  if (document.activeElement === stop) part("run").focus();
  stop.disabled = true;
}

/**
 * @param {typeof import("./editor.js").Editor} Editor
 * @param {import("./python.js").Python} forViews
 * @param {import("./python.js").Python} forBots
 */
export async function startRuns(Editor, forViews, forBots) {
  quick = forViews;
  runner = forBots;
  const example = await quick.call("example");
  editor = openEditor(Editor, example);
  onSubmit("run-form", run);
  find("run", HTMLButtonElement).disabled = false;
  stop.onclick = () => runner.cancel();
  part("reset").onclick = () => {
    if (confirm("Replace your code with the example?")) editor.code = example;
  };
  which.onchange = () => {
    showFrame(0);
    if (games[which.selectedIndex].error) showErrorsOfGames();
  };
  part("back").onclick = () => showFrame(ply - 1);
  part("next").onclick = () => showFrame(ply + 1);
}
