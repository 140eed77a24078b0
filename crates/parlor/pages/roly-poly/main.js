/** @file The Roly Poly page. It sends each key as it goes down and up, and shows the lights that come back. */

import { button, choose, chosen, fill, find, html, isTaken, part } from "../dom.js";
import { keep, recall } from "../storage.js";
import { connectRolyPoly } from "../transport.js";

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

const ROLES = ["predator", "prey"];
const DIRECTIONS = ["up", "down", "left", "right"];
/** By role and direction. These name places on the keyboard, whatever its layout. */
const CODES = [
  ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"],
  ["KeyW", "KeyS", "KeyA", "KeyD"],
];
const CAPS = ["↑↓←→", "WSAD"];

const lights = Array.from({ length: 5 * 7 }, () => html("i"));
/** @type {import("../transport.js").Channel | null} */
let channel = null;
let isPaused = true;
/** @type {Set<string>} */
const held = new Set();

const isPerson = (/** @type {string} */ role) => ["both", role].includes(chosen("sides"));

/** @param {object} order */
const send = (order) => channel?.send(order);

/**
 * @param {string} code
 * @param {boolean} down
 */
function steer(code, down) {
  if (held.has(code) === down) return;
  held[down ? "add" : "delete"](code);
  document.querySelector(`[data-code="${code}"]`)?.classList.toggle("held", down);
  const owner = CODES.findIndex((codes) => codes.includes(code));
  // A lone player may use either set of keys.
  send({
    kind: "key",
    role: isPerson(ROLES[owner]) ? owner : 1 - owner,
    direction: CODES[owner].indexOf(code),
    down,
  });
}

/** @param {View} view */
function show({ lights: owners, score, round, winner, seconds, round_seconds, paused }) {
  isPaused = paused;
  owners.forEach((owner, index) => (lights[index].className = owner && `lit ${owner}`));
  ROLES.forEach((role, index) => (part(`${role}-score`).textContent = String(score[index])));
  find("time", HTMLProgressElement).value = winner ? 0 : seconds / round_seconds;
  part("seconds").textContent = `${seconds} s`;
  button("pause").textContent = paused ? "Go on" : "Pause";
  const state = paused ? "Paused" : `Round ${round}${winner ? `: the ${winner} wins` : ""}`;
  // A screen reader speaks this whenever it is set.
  if (part("round").textContent !== state) part("round").textContent = state;
}

/** @param {string} state */
function stop(state) {
  channel?.close();
  channel = null;
  show({
    lights: lights.map(() => ""),
    score: [0, 0],
    round: 1,
    winner: null,
    seconds: 15,
    round_seconds: 15,
    paused: false,
  });
  part("round").textContent = state;
  button("start").textContent = "Start";
  button("pause").disabled = true;
}

function start() {
  stop("");
  const computers = ROLES.map((role) => (isPerson(role) ? null : Number(chosen("level"))));
  const seed = Number(new URLSearchParams(location.search).get("seed") ?? Math.random() * 2 ** 32) >>> 0;
  channel = connectRolyPoly(
    (line) => show(JSON.parse(line)),
    () => stop("The connection was lost"),
  );
  send({ kind: "start", computers, seed });
  button("start").textContent = "Start again";
  button("pause").disabled = false;
}

/** @param {number} role */
function pad(role) {
  const keys = CODES[role].map((code, direction) => {
    const name = DIRECTIONS[direction];
    const [down, up] = [() => steer(code, true), () => steer(code, false)];
    const events = {
      pointerdown: down,
      pointerup: up,
      pointerleave: up,
      pointercancel: up,
      contextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    };
    return html(
      "button",
      { class: name, "data-code": code, "aria-label": `${ROLES[role]} ${name}`, tabindex: -1, ...events },
      CAPS[role][direction],
    );
  });
  return html(
    "div",
    { class: `pad ${ROLES[role]}` },
    ...keys,
    html("span", { class: "faint" }, `The ${ROLES[role]}`),
  );
}

function seat() {
  keep("roly-poly", { sides: chosen("sides"), level: chosen("level") });
  part("levels").hidden = chosen("sides") === "both";
  // As on the keyboard, the prey's keys are on the left.
  fill(part("pads"), ...[1, 0].map((role) => isPerson(ROLES[role]) && pad(role)));
  stop("Press Start");
}

const togglePause = () => send({ kind: "pause", paused: !isPaused });

document.addEventListener("keydown", (event) => {
  if (!channel || isTaken(event)) return;
  if (event.code === "KeyP" && !event.repeat) togglePause();
  // In a pause the arrows go back to the page, for choosing the players.
  if (isPaused || !CODES.flat().includes(event.code)) return;
  event.preventDefault();
  steer(event.code, true);
});
document.addEventListener("keyup", ({ code }) => steer(code, false));
// Keys that come up in another window would never be heard of.
window.addEventListener("blur", () => {
  held.forEach((code) => steer(code, false));
  send({ kind: "pause", paused: true });
});
button("start").addEventListener("click", start);
button("pause").addEventListener("click", togglePause);
part("terms").addEventListener("change", seat);

fill(part("display"), ...lights);
for (const [name, value] of Object.entries(recall("roly-poly", { sides: "predator", level: "1" })))
  choose(name, value);
seat();
button("start").focus({ preventScroll: true });
