/** @file Reviewing a game, and going through what the review found. */

import { button, fill, find, html, part, sentence } from "../dom.js";
import { LatestRequest } from "../requests.js";
import { showReasons } from "./analysis.js";
import { draw } from "./board.js";
import { game, go, onChange, tryOut, update } from "./game.js";
import { onPick, showGraph } from "./graph.js";
import { flag, pick } from "./marks.js";
import { COLORS, SIDE, chip, moveName, sign } from "./words.js";

/** @import { Step } from "./game.js" */
/** @import { Color, Verdict } from "./words.js" */
/**
 * @typedef {object} Judgement One move, as `parlor hex review --json` gives it.
 * @property {number} number
 * @property {string} move
 * @property {Color} color
 * @property {number} win_chance
 * @property {number} black_win_chance
 * @property {string[]} best_line
 * @property {Verdict} verdict
 * @property {boolean} proved
 * @property {string} comment
 */
/** @typedef {{moves: Judgement[], turning_point: number | null, swap: {comment: string} | null}} Review */
/** @typedef {{review: Review, done: number, findings?: object[], sgf?: string}} Progress The last one has the record with its comments, and the others have findings to go on from. */
/** @typedef {Progress & {steps: Step[], branches: number[]}} Reviewed With the line that it is about. */

/** @type {[Verdict, string][]} */
const ERRORS = [
  ["blunder", "Blunders"],
  ["mistake", "Mistakes"],
  ["inaccuracy", "Inaccuracies"],
];

const work = new LatestRequest();
/** Progress waits while the pointer is down, since redrawing a button under it would lose the click. */
let released = Promise.resolve(0);
let release = () => {};

/**
 * The judgement of each step of the line on the board, as far as that is the line which was reviewed.
 * @returns {(Judgement | undefined)[]}
 */
export function judgements() {
  const { reviewed, view } = game;
  if (!reviewed) return [];
  const parting = view.steps.findIndex(({ label }, index) => label !== reviewed.steps[index]?.label);
  const byNumber = new Map(reviewed.review.moves.map((move) => [move.number, move]));
  return view.steps
    .slice(0, parting < 0 ? undefined : parting)
    .map(({ number }) => byNumber.get(number ?? 0));
}

/**
 * @param {{number: number}} move
 * @param {number} offset -1 for the position before it.
 */
function goTo({ number }, offset = 0) {
  const { steps = [], branches } = game.reviewed ?? {};
  return go(() => ({ branches, depth: steps.findIndex((step) => step.number === number) + 1 + offset }));
}

/** @param {number} direction */
export function goToError(direction) {
  const { reviewed, view } = game;
  const now = view.steps[view.at.depth - 1]?.number ?? 0;
  const ahead = reviewed?.review.moves.filter(
    ({ verdict, number }) => verdict !== "ok" && (number - now) * direction > 0,
  );
  const error = ahead?.at(direction > 0 ? 0 : -1);
  if (error) goTo(error);
}

async function start() {
  const { at, steps } = game.view;
  const { engine, swap } = game.seating;
  // Only a game against the engine is known to have had the swap rule.
  const action = { kind: "review", swap_rule: swap && engine !== null, findings: game.reviewed?.findings };
  update({ mode: "review", reviewed: undefined });
  const { key } = game;
  const hear = async (/** @type {Progress} */ progress) => {
    await released;
    if (game.key === key) update({ reviewed: { ...progress, steps, branches: at.branches } });
  };
  const finished = work.run("hex/think", { at, wish: action }, hear);
  showControls();
  await finished;
  showControls();
}

function showControls() {
  const { reviewed, view } = game;
  const hasMoves = view.steps.some(({ color, label }) => color && !["resign", "forfeit"].includes(label));
  const isOtherLine = judgements().length !== view.steps.length && view.main_depth === view.steps.length;
  let intro = "A review judges every move, proves what it can, and finds where the game turned.";
  if (view.too_large) intro = sentence(view.too_large);
  else if (!hasMoves) intro = "There are no moves to review. Play a game, or open one.";
  else if (reviewed || work.isRunning)
    intro = reviewed?.sgf || work.isRunning ? "" : "This review was cut short, so it is rough.";
  part("review-intro").textContent = intro;
  part("review-work").hidden = !work.isRunning;
  find("review-progress", HTMLProgressElement).value = reviewed?.done ?? 0;
  button("review-start").hidden =
    work.isRunning || !hasMoves || Boolean(view.too_large) || Boolean(reviewed?.sgf && !isOtherLine);
}

/** @param {Judgement | undefined} move */
function showJudgement(move) {
  const isError = move !== undefined && move.verdict !== "ok";
  const [best] = isError && game.mode === "review" ? move.best_line : [];
  draw(
    "review",
    move && best
      ? [pick(best, "★", "best"), ...(game.view.stones[move.move] ? [flag(move.move, move.verdict)] : [])]
      : [],
  );
  if (!move) {
    const hint = "Click the graph, or step through the game with ← and →. [ and ] jump from error to error.";
    return fill(part("judgement"), game.reviewed && html("p", { class: "faint" }, hint));
  }
  const title = html("strong", {}, `${move.number}. ${moveName(move.move)}`);
  const basis = html(
    "span",
    { class: move.proved ? "tag proved" : "tag" },
    move.proved ? "Proved" : "Estimated",
  );
  fill(
    part("judgement"),
    html(
      "div",
      { class: "row" },
      chip(move.color),
      title,
      sign(move.verdict),
      !move.move.startsWith("swap") && basis,
    ),
    html("p", {}, move.comment),
    html(
      "div",
      { class: "row" },
      html("button", { click: () => goToError(1), title: "Next error (])" }, "Next error"),
      isError &&
        html("button", { click: () => goTo(move, -1).then(() => tryOut(move.best_line)) }, "Better line"),
      isError && html("button", { click: showReasons }, "Why?"),
    ),
  );
}

/** @param {Review} review */
function summary({ moves, turning_point: number, swap }) {
  const rows = ERRORS.map(([verdict, name]) => {
    const counts = COLORS.map(
      (color) => moves.filter((move) => move.color === color && move.verdict === verdict).length,
    );
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, sign(verdict), name),
      ...counts.map((count) => html("td", {}, String(count))),
    );
  });
  const head = html(
    "tr",
    {},
    html("td"),
    ...COLORS.map((color) => html("th", { scope: "col" }, SIDE[color])),
  );
  return [
    number !== null &&
      html("button", { id: "turning-point", click: () => goTo({ number }) }, `Turning point: move ${number}`),
    html("table", {}, head, ...rows),
    swap && html("p", { class: "faint" }, swap.comment),
  ];
}

button("review-start").addEventListener("click", start);
button("review-now").addEventListener("click", start);
button("review-stop").addEventListener("click", () => {
  work.cancel();
  showControls();
});
onPick(goTo);
document.addEventListener("pointerdown", () => {
  release();
  released = new Promise((resolve) => (release = () => void setTimeout(resolve)));
});
for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, () => release());

onChange((before) => {
  const { reviewed, view, mode, key } = game;
  const hasPlayedOn = mode === "play" && before?.view.at.sgf !== view.at.sgf;
  if (before && (before.key !== key || hasPlayedOn)) work.cancel();
  const [moves, current] = [reviewed?.review.moves ?? [], judgements()[view.at.depth - 1]];
  showGraph(mode === "review" || mode === "analyse" ? moves : [], current ? moves.indexOf(current) : -1);
  showControls();
  showJudgement(current);
  fill(part("summary"), ...(reviewed ? summary(reviewed.review) : []));
});
