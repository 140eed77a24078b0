/** @file The Roly Poly page. It sends each key as it goes down and up, and shows the lights that come back. */

import { askFirst, button, choose, chosen, fill, find, html, isTaken, part } from "../dom.js";
import { keep, recall } from "../storage.js";
import { connectRolyPoly } from "../transport.js";
import { Work } from "../work.js";
import { CODES, ROLES, onSteer, pad, releaseAll, steer } from "./keys.js";

/**
 * @typedef {object} View
 * @property {string[]} lights In reading order: whose each is, or nothing if it is dark.
 * @property {number[]} score
 * @property {number} round
 * @property {string | null} winner Of the round just ended.
 * @property {number} seconds
 * @property {number} round_seconds
 * @property {boolean} paused
 */

const MAX_SCORE = 0xffff;

const lights = Array.from({ length: 5 * 7 }, () => html("i"));
/** @type {import("../transport.js").Channel | null} */
let channel = null;
let isPaused = true;

/** Each way of sitting has a match of its own. */
const matchKey = () => `roly-poly.score.${chosen("sides")}`;
/** @type {Work<number[]>} The rounds that each role has won. */
const match = new Work(matchKey(), () => stop());

const keptScore = () => ROLES.map((_, role) => Math.min(Number(match.value?.[role]) >>> 0, MAX_SCORE));
const isPerson = (/** @type {string} */ role) => ["both", role].includes(chosen("sides"));

/** @param {object} order */
const send = (order) => channel?.send(order);

/**
 * @param {View} view
 * @param {string} state
 */
function show({ lights: owners, score, winner, seconds, round_seconds, paused }, state) {
  isPaused = paused;
  owners.forEach((owner, index) => (lights[index].className = owner && `lit ${owner}`));
  ROLES.forEach((role, index) => (part(`${role}-score`).textContent = String(score[index])));
  find("time", HTMLProgressElement).value = winner ? 0 : seconds / round_seconds;
  part("seconds").textContent = `${seconds} s`;
  const hasBegun = channel !== null || score.some(Boolean);
  const action = paused ? (hasBegun ? "Go on" : "Start") : "Pause";
  // Setting a text has a screen reader speak it, and loses a click that is under way.
  if (button("start").textContent !== action) button("start").textContent = action;
  if (part("round").textContent !== state) part("round").textContent = state;
  button("new-match").disabled = !hasBegun;
}

/** @param {string} line */
function hear(line) {
  /** @type {View} */
  const view = JSON.parse(line);
  const { score, round, winner, paused } = view;
  if (winner && match.catchUp()) return;
  if (winner) match.change(score, `round ${round}`);
  show(view, paused ? "Paused" : `Round ${round}${winner ? `: the ${winner} wins` : ""}`);
}

/**
 * Ends the round. The score stays.
 * @param {string} [state]
 */
function stop(state = "Ready") {
  channel?.close();
  channel = null;
  const dark = lights.map(() => "");
  show(
    {
      lights: dark,
      score: keptScore(),
      round: 1,
      winner: null,
      seconds: 15,
      round_seconds: 15,
      paused: true,
    },
    state,
  );
}

function startOrPause() {
  if (channel) return send({ kind: "pause", paused: !isPaused });
  const computers = ROLES.map((role) => (isPerson(role) ? null : Number(chosen("level"))));
  const seed = Number(new URLSearchParams(location.search).get("seed") ?? Math.random() * 2 ** 32) >>> 0;
  channel = connectRolyPoly(hear, () => stop("Connection lost"));
  send({ kind: "start", computers, seed, score: keptScore() });
}

function pause() {
  releaseAll();
  send({ kind: "pause", paused: true });
}

async function newMatch() {
  pause();
  const score = keptScore();
  if (score.some(Boolean) && !(await askFirst(`End this match at ${score.join(" : ")}?`, "New match")))
    return;
  match.change([0, 0]);
  stop();
  button("start").focus({ preventScroll: true });
}

function seat() {
  part("levels").hidden = chosen("sides") === "both";
  // As on the keyboard, the prey's keys are on the left.
  fill(part("pads"), ...[1, 0].map((role) => isPerson(ROLES[role]) && pad(role)));
  match.open(matchKey());
  stop();
}

// A lone player may use either set of keys.
onSteer((owner, direction, down) =>
  send({ kind: "key", role: isPerson(ROLES[owner]) ? owner : 1 - owner, direction, down }),
);
document.addEventListener("keydown", (event) => {
  if (isTaken(event)) return;
  const isFree = !(event.target instanceof Element && event.target.closest("button, a"));
  if (event.code === "KeyP" || (isFree && (event.key === " " || event.key === "Enter"))) {
    event.preventDefault();
    if (!event.repeat) startOrPause();
  }
  // In a pause the arrows go back to the page, for choosing the players.
  if (isPaused || !CODES.flat().includes(event.code)) return;
  event.preventDefault();
  steer(event.code, true);
});
document.addEventListener("keyup", ({ code }) => steer(code, false));
// Keys that come up in another window would never be heard of.
window.addEventListener("blur", pause);
button("backup").addEventListener("click", pause);
button("start").addEventListener("click", startOrPause);
button("new-match").addEventListener("click", newMatch);
part("terms").addEventListener("change", () => {
  keep("roly-poly", { sides: chosen("sides"), level: chosen("level") });
  seat();
});

fill(part("display"), ...lights);
for (const [name, value] of Object.entries(recall("roly-poly", { sides: "predator", level: "1" })))
  choose(name, value);
seat();
button("start").focus({ preventScroll: true });
