/** @file Reviewing a game, and going through what the review found. */

import { button, fill, find, html, part, sentence } from "../dom.js";
import { LatestRequest } from "../requests.js";
import { showReasons } from "./analysis.js";
import { draw } from "./board.js";
import { edited, game, inTurn, lineOf, onChange, tryOut, update } from "./game.js";
import { onPick, showGraph } from "./graph.js";
import { flag, pick } from "./marks.js";
import * as saves from "./saves.js";
import { COLORS, SIDE, chip, counted, moveName, sign, signOf } from "./words.js";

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
 * @property {boolean} [doubtful]
 * @property {string} comment
 */
/** @typedef {{moves: Judgement[], turning_point: number | null, swap: {comment: string} | null}} Review */
/** @typedef {{review: Review, done: number, findings?: object[], sgf?: string}} Progress The last one has the record with its comments, and the others have findings to go on from. */
/** @typedef {Progress & {steps: Step[], branches: number[], setUp?: string}} Reviewed With the line that it is about, and `SavedGame.setUp`. */

/** @type {[Verdict, string][]} */
const ERRORS = [
  ["blunder", "Blunders"],
  ["mistake", "Mistakes"],
  ["inaccuracy", "Inaccuracies"],
];

const request = new LatestRequest();
/** Progress waits while the pointer is down, since redrawing a button under it would lose the click. */
let released = Promise.resolve(0);
let release = () => {};

/**
 * Whether a line begins with all that was reviewed.
 * @param {string[]} line
 * @param {Reviewed} reviewed
 */
const covers = (line, { steps }) => steps.every(({ label }, index) => label === line[index]);

/** The reviews of this record, each after those that it outranks: side lines first, and short ones first. */
export function reviews() {
  const isOfGame = (/** @type {Reviewed} */ reviewed) => Number(covers(game.view.main_line, reviewed));
  return game.reviews
    .filter(({ setUp }) => setUp === game.setUp)
    .sort((a, b) => isOfGame(a) - isOfGame(b) || a.steps.length - b.steps.length);
}

/** The review of the side line on the board if it has one, and otherwise that of the game. */
export function shownReview() {
  const { view } = game;
  const isOfSideLine = (/** @type {Reviewed} */ reviewed) =>
    reviewed.steps.length > view.main_depth && covers(lineOf(view), reviewed);
  return (
    reviews().findLast(isOfSideLine) ?? reviews().findLast((reviewed) => covers(view.main_line, reviewed))
  );
}

/** @param {Judgement} move */
const isFlawed = ({ verdict, doubtful }) => verdict !== "ok" || Boolean(doubtful);

/**
 * The judgement of each step of the line on the board, as far as that is the line which was reviewed.
 * @returns {(Judgement | undefined)[]}
 */
export function judgements() {
  const [reviewed, { view }] = [shownReview(), game];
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
  const steps = shownReview()?.steps ?? [];
  const depth = steps.findIndex((step) => step.number === number) + 1 + offset;
  return inTurn(async () =>
    update({ view: await edited({ kind: "follow", line: steps.map(({ label }) => label), depth }) }),
  );
}

/** @param {number} direction */
export function goToError(direction) {
  const [reviewed, { view }] = [shownReview(), game];
  const now = view.steps[view.at.depth - 1]?.number ?? 0;
  const errors = reviewed?.review.moves.filter(isFlawed) ?? [];
  const ahead = errors.filter((move) => (move.number - now) * direction > 0);
  // A review ends at the last move, from where the next error is the first.
  const error = (ahead.length ? ahead : errors).at(direction > 0 ? 0 : -1);
  if (error) goTo(error);
}

async function start() {
  const { at, steps } = game.view;
  const { engine, swap } = game.seating;
  // Only a game against the engine is known to have had the swap rule.
  const action = { kind: "review", swap_rule: swap && engine !== null, findings: shownReview()?.findings };
  update({ mode: "review" });
  const { key, setUp } = game;
  const hear = async (/** @type {Progress} */ progress) => {
    await released;
    if (saves.take(key)) saves.keepReview(key, { ...progress, steps, branches: at.branches, setUp });
    if (game.key === key) update({ reviews: saves.reviewsOf(key) });
  };
  const finished = request.run("hex/think", { at, wish: action }, hear);
  showControls();
  await finished;
  showControls();
}

function intro() {
  const [reviewed, { view }] = [shownReview(), game];
  if (view.too_large) return sentence(view.too_large);
  if (!hasMoves()) return "There are no moves to review. Play a game, or open one.";
  if (!reviewed)
    return request.isRunning
      ? ""
      : "A review judges every move, proves what it can, and finds where the game turned.";
  const isOfGame = covers(view.main_line, reviewed);
  const isShort = reviewed.steps.length < (isOfGame ? view.main_line : view.steps).length;
  return [
    !isOfGame && "This is the review of a side line, not of the game.",
    isShort && `The review ends after ${counted(reviewed.steps.length, "move")}.`,
    !reviewed.sgf && !request.isRunning && "This review was cut short, so it is rough.",
  ]
    .filter(Boolean)
    .join(" ");
}

const hasMoves = () =>
  game.view.steps.some(({ color, label }) => color && !["resign", "forfeit"].includes(label));

function showControls() {
  const [reviewed, { view }] = [shownReview(), game];
  const isReviewed = reviewed?.sgf && judgements().length === view.steps.length;
  part("review-intro").textContent = intro();
  part("review-work").hidden = !request.isRunning;
  find("review-progress", HTMLProgressElement).value = reviewed?.sgf ? 0 : (reviewed?.done ?? 0);
  button("review-start").hidden = request.isRunning || !hasMoves() || Boolean(view.too_large || isReviewed);
  button("review-start").textContent =
    view.main_depth < view.steps.length ? "Review this side line" : "Review this game";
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
  part("judgement").hidden = !shownReview();
  button("next-error").hidden = !shownReview()?.review.moves.some(isFlawed);
  button("better-line").hidden = button("why").hidden = !isError;
  button("better-line").onclick = () => move && goTo(move, -1).then(() => tryOut(move.best_line));
  // A screen reader speaks the verdict whenever it is set.
  const words = JSON.stringify([move?.number, move?.comment]);
  if (part("verdict").dataset.words === words) return;
  part("verdict").dataset.words = words;
  if (!move)
    return fill(
      part("verdict"),
      html("p", { class: "faint" }, "Pick a move in the graph, or step through the game."),
    );
  const title = html("strong", {}, `${move.number}. ${moveName(move.move)}`);
  const basis = html(
    "span",
    { class: move.proved ? "tag proved" : "tag" },
    move.proved ? "Proved" : "Estimated",
  );
  fill(
    part("verdict"),
    html(
      "div",
      { class: "row" },
      chip(move.color),
      title,
      signOf(move),
      !move.move.startsWith("swap") && basis,
    ),
    html("p", {}, move.comment),
  );
}

/** @param {Reviewed} reviewed */
function summary({ review: { moves, turning_point: number, swap }, sgf }) {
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
    html("th", { scope: "col" }, html("span", { class: "unseen" }, "Errors")),
    ...COLORS.map((color) => html("th", { scope: "col" }, SIDE[color])),
  );
  return [
    number !== null &&
      html("button", { id: "turning-point", click: () => goTo({ number }) }, `Turning point: move ${number}`),
    number === null &&
      sgf &&
      html("p", { class: "faint" }, "No turning point: the review found no error that decided the game."),
    html("table", {}, head, ...rows),
    swap && html("p", { class: "faint" }, swap.comment),
  ];
}

button("review-start").addEventListener("click", start);
button("review-now").addEventListener("click", start);
button("review-stop").addEventListener("click", () => {
  request.cancel();
  showControls();
});
button("next-error").addEventListener("click", () => goToError(1));
button("why").addEventListener("click", showReasons);
onPick(goTo);
document.addEventListener("pointerdown", () => {
  release();
  released = new Promise((resolve) => (release = () => void setTimeout(resolve)));
});
for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, () => release());

onChange((before) => {
  const [reviewed, { view, mode, key }] = [shownReview(), game];
  const hasPlayedOn = mode === "play" && before?.view.at.sgf !== view.at.sgf;
  if (before && (before.key !== key || hasPlayedOn)) request.cancel();
  const [moves, current] = [reviewed?.review.moves ?? [], judgements()[view.at.depth - 1]];
  showGraph(mode === "review" || mode === "analyse" ? moves : [], current ? moves.indexOf(current) : -1);
  showControls();
  showJudgement(current);
  fill(part("summary"), ...(reviewed ? summary(reviewed) : []));
});
