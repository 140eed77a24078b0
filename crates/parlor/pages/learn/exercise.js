/** @file A lesson's step or a puzzle. `crates/app` judges each move, answers it, and says what to show. */

import { button, fill, find, html, notify, part } from "../dom.js";
import { draw, showBoard } from "../hex/board.js";
import { stone } from "../hex/marks.js";
import { SIDE, chip } from "../hex/words.js";
import { report } from "../refusal.js";
import { LatestRequest } from "../requests.js";
import { FIRST_GAME, puzzleAfter } from "./course.js";
import { drawExercise } from "./picture.js";
import * as records from "./records.js";

/** @import { Color } from "../hex/words.js" */
/** @typedef {{moves: string[], has_region: boolean, is_missed: boolean}} Attempt */
/** @typedef {"look" | "hint" | "restart" | "prepare" | {play: string}} Action */
/**
 * @typedef {object} View
 * @property {Attempt} attempt
 * @property {records.Progress | null} progress If it has changed.
 * @property {string} title
 * @property {[number, number] | null} step Which of how many, in a lesson.
 * @property {string | null} following The link of the course's next step.
 * @property {string[]} letters
 * @property {number} rows
 * @property {Record<string, {color: Color, number: number | null}>} stones Those of a refutation have numbers.
 * @property {string | null} last
 * @property {Color} side
 * @property {boolean} may_play
 * @property {boolean} may_swap
 * @property {string} task
 * @property {string} words
 * @property {"open" | "right" | "wrong" | "done"} tone
 * @property {Record<string, string[] | undefined>} marks
 */

/** The second half of a double tap must not clear the refutation of the first. */
const DOUBLE_TAP_MS = 600;
/** A wait shorter than this is not worth a word. */
const PATIENCE_MS = 500;

const request = new LatestRequest();
const preparation = new LatestRequest();
let link = "";
/** @type {View | undefined} */
let view;
let shownAt = 0;

/**
 * @param {Action} action
 * @param {Attempt} [attempt]
 */
const question = (action, attempt) => ({
  link,
  puzzle: records.own(link).puzzle,
  attempt,
  progress: records.progress([link]),
  now: records.now(),
  action,
});

/**
 * @param {Action} action
 * @param {Attempt} [attempt]
 * @param {(reason: string) => void} [tell]
 */
async function send(action, attempt, tell) {
  preparation.cancel();
  part("exercise").ariaBusy = "true";
  const timer = setTimeout(() => say("Thinking…", "open"), PATIENCE_MS);
  const fail = (/** @type {string} */ reason) => {
    draw("aim", []);
    say(reason, "wrong");
  };
  await request.run("hex/practice", question(action, attempt), show, tell ?? fail);
  clearTimeout(timer);
  part("exercise").ariaBusy = String(request.isRunning);
}

/**
 * @param {string} words
 * @param {View["tone"]} tone
 */
function say(words, tone) {
  Object.assign(part("words"), { textContent: words, className: tone });
}

/** @param {string} action */
function play(action) {
  if (!view || request.isRunning) return;
  if (view.may_play && !view.stones[action]) {
    if (action !== "swap") draw("aim", [stone(action, view.side, { isGhost: true })]);
    send({ play: action }, view.attempt);
  } else if (!button("retry").hidden && performance.now() - shownAt > DOUBLE_TAP_MS) retry();
}

const retry = () => send("look", view?.attempt);
const restart = () => send("restart", view?.attempt);
export const askHint = () => view?.may_play && !request.isRunning && send("hint", view.attempt);

/** @param {View} shown */
function showButtons({ attempt, tone, step, following, may_play, may_swap }) {
  const isDone = tone === "done";
  const isLastStep = step?.[0] === step?.[1];
  button("retry").hidden = may_play || isDone;
  button("hint").hidden = !may_play;
  button("hint").textContent = attempt.has_region ? "Show the move" : "Hint";
  button("swap").hidden = !may_swap;
  button("restart").hidden = !attempt.moves.length;
  button("skip").hidden = Boolean(step) || isDone;
  Object.assign(find("study", HTMLAnchorElement), {
    hidden: Boolean(step) || !isDone,
    href: `index.html#${link}`,
  });
  button("next").hidden = !isDone;
  button("next").textContent = !step
    ? "Next puzzle"
    : !following
      ? "Play a game"
      : isLastStep
        ? "Next lesson"
        : "Go on";
  if (!may_play) button(isDone ? "next" : "retry").focus({ preventScroll: true });
}

/** @param {View} shown */
function show(shown) {
  [view, shownAt] = [shown, performance.now()];
  const { step, side, tone, may_play } = shown;
  if (shown.progress) records.keepProgress(shown.progress);
  if (step && step[0] === step[1] && tone === "done") records.markLearned(link.split("/")[0]);
  part("course").hidden = true;
  part("exercise").hidden = false;
  part("title").textContent = shown.title;
  fill(part("side"), step && html("span", { class: "faint" }, step.join(" of ")), chip(side));
  part("side").title = `You are ${SIDE[side]}`;
  // A screen reader speaks this whenever it is set.
  if (part("task").textContent !== shown.task) part("task").textContent = shown.task;
  say(shown.words, tone);
  showBoard(shown, { use: play, stone: () => (may_play ? side : null) }, { isFlat: Boolean(step) });
  drawExercise(shown);
  showButtons(shown);
  // The player's time to think is the solver's too. Its failure would only make the reply slower.
  const ignore = () => {};
  if (tone !== "done") preparation.run("hex/practice", question("prepare", shown.attempt), ignore, ignore);
}

/** Goes on in place, so that Back leads to the list. */
async function goOn() {
  if (!view) return;
  if (view.step) return view.following ? location.replace(`#${view.following}`) : location.assign(FIRST_GAME);
  const next = await puzzleAfter(link);
  if (!next) notify("That is all for now. Those that you missed will come back.");
  location.replace(`#${next ?? ""}`);
}

export function closeExercise() {
  request.cancel();
  preparation.cancel();
  view = undefined;
}

/**
 * @param {string} newLink
 * @param {(reason: string) => void} tell Hears why the link names no exercise.
 */
export function openExercise(newLink, tell) {
  closeExercise();
  link = newLink;
  return send("look", undefined, tell);
}

button("hint").addEventListener("click", askHint);
button("swap").addEventListener("click", () => play("swap"));
button("retry").addEventListener("click", retry);
button("restart").addEventListener("click", restart);
for (const id of ["next", "skip"]) button(id).addEventListener("click", () => goOn().catch(report));
// One who plays by keyboard goes on at the board.
for (const id of ["next", "retry", "restart"])
  button(id).addEventListener("click", ({ detail }) => detail || find("board", SVGSVGElement).focus());
