/** @file The review of many games, and the puzzles in them. Each game's digest is kept, so none is done twice. */

import { button, download, fill, find, html, part, select, sentence } from "../dom.js";
import { practise } from "../learn/records.js";
import { Refusal, report } from "../refusal.js";
import { ask } from "../requests.js";
import { keep, keysStarting, recall } from "../storage.js";
import { TWO_PEOPLE, begin, edited, inTurn } from "./game.js";
import { counted } from "./words.js";

/** @import { Puzzle } from "../learn/records.js" */
/** @typedef {{label: string, sgf: string, players: string[], key: string}} Entry */
/** @typedef {Entry & {source: string}} Game */
/** @typedef {{errors: {number: number, proved: boolean}[]}} Digest */
/** @typedef {{source: string, comment: string, game: number, number: number}} Study */
/** @typedef {{tables: {head: string[], rows: string[][]}[], positions: Study[]}} Report */

/** A report's request holds them all, and the storage their digests. */
const MAX_GAMES = 1000;
const DIGESTS = "hex.digest/";

const dialog = find("archive-dialog", HTMLDialogElement);
/** @type {Game[]} */
let games = [];
/** @type {AbortController | null} */
let running = null;
/** @type {Puzzle[]} */
let puzzles = [];

const player = () => select("archive-player").value || null;
const chosen = () => games.filter(({ players }) => !player() || players.includes(player() ?? ""));
/** @param {Game} game */
const digestOf = ({ key }) => recall(DIGESTS + key, /** @type {Digest | null} */ (null));
/** @param {string} reason */
const tell = (reason) => void (part("archive-error").textContent = reason);

/**
 * @param {Game} game
 * @param {number} number The position before this move is shown.
 */
async function study({ sgf }, number) {
  /** @type {import("./open.js").Opened} */
  const { view } = await ask("hex/open/1", new Blob([sgf]));
  const depth = view.steps.findIndex((step) => step.number === number);
  begin(await edited({ kind: "look" }, { ...view.at, depth }, TWO_PEOPLE), "analyse", {
    seating: TWO_PEOPLE,
  });
  dialog.close();
}

/** @param {Report["tables"][number]} table */
function tableOf({ head, rows }) {
  const row = (/** @type {string[]} */ [name, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((cell) => html("td", {}, cell)));
  return html(
    "table",
    {},
    html("tr", {}, ...head.map((name) => html("th", { scope: "col" }, name))),
    ...rows.map(row),
  );
}

async function showReport() {
  const [name, done] = [player(), chosen().filter(digestOf)];
  const reviewed = done.map((game) => ({ source: game.source, sgf: game.sgf, digest: digestOf(game) }));
  /** @type {Report} */
  const { tables, positions } = done.length
    ? await ask("hex/report", { player: name, games: reviewed })
    : { tables: [], positions: [] };
  if (name !== player()) return;
  const studies = positions.map(({ source, comment, game, number }) => {
    const click = () => inTurn(() => study(done[game], number), tell);
    const words = html(
      "span",
      { class: "rest" },
      html("span", {}, comment),
      html("span", { class: "faint" }, source),
    );
    return html("div", { class: "listed" }, html("button", { class: "entry", click }, words));
  });
  const heading = html("h3", {}, "Most worth studying");
  fill(
    part("archive-report"),
    ...tables.map(tableOf),
    studies.length > 0 && html("div", {}, heading, ...studies),
  );
}

function showControls() {
  const [all, done] = [chosen().length, chosen().filter(digestOf).length];
  part("archive-work").hidden = !running;
  select("archive-player").disabled = Boolean(running);
  button("archive-start").hidden = Boolean(running) || done === all;
  button("archive-start").textContent = done ? "Go on" : "Review";
  button("archive-find").hidden = Boolean(running) || !done;
  part("archive-puzzles").hidden = Boolean(running) || !puzzles.length;
  part("archive-status").textContent = `${done} of ${counted(all, "game")} reviewed.`;
}

/**
 * Does a task for one game after another, until it is stopped.
 * @param {Game[]} waiting
 * @param {(game: Game, signal: AbortSignal) => Promise<void>} task
 */
async function workThrough(waiting, task) {
  const [{ signal }, progress] = [
    (running = new AbortController()),
    find("archive-progress", HTMLProgressElement),
  ];
  tell("");
  try {
    for (const [index, game] of waiting.entries()) {
      progress.value = index / waiting.length;
      showControls();
      if (!index) button("archive-stop").focus();
      await task(game, signal);
    }
  } catch (error) {
    if (!signal.aborted) report(error, tell);
  }
  if (running?.signal === signal) running = null;
  showControls();
  if (dialog.open) part("archive-title").focus();
}

function review() {
  puzzles = [];
  const waiting = chosen().filter((game) => !digestOf(game));
  return workThrough(waiting, async (game, signal) => {
    if (!digestOf(game)) keep(DIGESTS + game.key, await ask("hex/digest", { sgf: game.sgf }, { signal }));
    await showReport();
  });
}

/** Looks only at the moves that the reviews have proved to lose. */
async function findPuzzles() {
  puzzles = [];
  const blunders = (/** @type {Game} */ game) =>
    digestOf(game)?.errors.flatMap(({ number, proved }) => (proved ? [number] : [])) ?? [];
  const waiting = chosen().filter((game) => blunders(game).length);
  await workThrough(waiting, async (game, signal) => {
    const question = {
      at: { sgf: game.sgf, branches: [], depth: 0 },
      player: player(),
      numbers: blunders(game),
    };
    /** @type {{puzzles: Puzzle[]}} */
    const found = await ask("hex/puzzles", question, { signal });
    const all = [...puzzles, ...found.puzzles.map((puzzle) => ({ ...puzzle, source: game.source }))];
    puzzles = await ask("hex/puzzle-set", { puzzles: all, format: "json" });
  });
  part("archive-status").textContent = puzzles.length
    ? `${counted(puzzles.length, "puzzle")} found.`
    : "No puzzle was found.";
}

function choosePlayer() {
  puzzles = [];
  showControls();
  showReport().catch((error) => report(error, tell));
}

/**
 * The games of some files, and a sentence on each file or game that is left out.
 * @param {{name: string, read: () => Promise<(Entry | {label: string, problem: string})[]>}[]} files
 */
async function sort(files) {
  const [found, skipped] = [/** @type {Game[]} */ ([]), /** @type {string[]} */ ([])];
  for (const { name, read } of files) {
    const entries = await read().catch((error) => {
      if (error instanceof Refusal) return [{ label: "", problem: error.message }];
      throw error;
    });
    for (const entry of entries) {
      if ("problem" in entry) skipped.push(`${name}${entry.label}: ${sentence(entry.problem)}`);
      else found.push({ ...entry, source: name + entry.label });
    }
  }
  return { found, skipped };
}

/** @param {Parameters<typeof sort>[0]} files */
export async function offerReview(files) {
  const { found, skipped } = await sort(files);
  if (!found.length) throw new Refusal(`No game was found. ${skipped.slice(0, 3).join(" ")}`);
  if (found.length > MAX_GAMES)
    throw new Refusal(
      `The page reviews up to ${MAX_GAMES} games at once; “parlor hex review” takes any number.`,
    );
  running?.abort();
  games = found;
  const [kept, needed] = [keysStarting(DIGESTS), new Set(games.map(({ key }) => DIGESTS + key))];
  if (kept.length > MAX_GAMES) for (const key of kept) if (!needed.has(key)) keep(key, null);

  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { players } of games)
    for (const name of new Set(players)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const names = [...counts].sort((a, b) => b[1] - a[1]);
  const options = names.map(([name, count]) => html("option", { value: name }, `${name} (${count})`));
  fill(select("archive-player"), ...options, html("option", { value: "" }, "Both sides of every game"));
  part("archive-title").textContent = `Review of ${counted(games.length, "game")}`;
  part("archive-skipped").hidden = !skipped.length;
  fill(
    part("archive-skipped"),
    html("summary", {}, `${skipped.length} skipped`),
    ...skipped.map((line) => html("p", {}, line)),
  );
  button("archive-return").hidden = false;
  tell("");
  choosePlayer();
  show();
}

function show() {
  for (const other of document.querySelectorAll("dialog")) other.close();
  dialog.showModal();
}

/** @param {"sgf" | "html"} format */
const save = (format) =>
  inTurn(async () => download(`puzzles.${format}`, await ask("hex/puzzle-set", { puzzles, format })), tell);

select("archive-player").addEventListener("change", choosePlayer);
button("archive-start").addEventListener("click", review);
button("archive-stop").addEventListener("click", () => running?.abort());
button("archive-find").addEventListener("click", findPuzzles);
button("archive-practise").addEventListener("click", () => practise(puzzles));
button("archive-sgf").addEventListener("click", () => save("sgf"));
button("archive-sheet").addEventListener("click", () => save("html"));
button("archive-return").addEventListener("click", show);
dialog.addEventListener("close", () => dialog.open || running?.abort());
