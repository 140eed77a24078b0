/** @file The coach's page. Its address names a lesson or a puzzle, or else it lists them. */

import { fragment, onNavigate, showAddress } from "../address.js";
import { find, isTaken, notify, part } from "../dom.js";
import { report } from "../refusal.js";
import { onReturn } from "../requests.js";
import { onOutsideChange } from "../storage.js";
import { showCourse } from "./course.js";
import { askHint, closeExercise, openExercise } from "./exercise.js";

/** @type {Record<string, (() => unknown) | undefined>} */
const KEYS = { b: () => find("board", SVGSVGElement).focus(), h: askHint };

async function list() {
  closeExercise();
  showAddress("", null);
  await showCourse();
  part("course").hidden = Boolean(fragment());
  if (!fragment()) part("exercise").hidden = true;
}

/** @param {string} reason */
function tellFailure(reason) {
  part("course").hidden = part("exercise").hidden = true;
  part("loading").textContent = reason;
}

function follow() {
  if (!fragment()) return list().catch((error) => report(error, tellFailure));
  showAddress(fragment(), null);
  return openExercise(fragment(), (reason) => {
    notify(`This link could not be opened. ${reason}`);
    location.replace("#");
  });
}

document.addEventListener("keydown", (event) => isTaken(event) || KEYS[event.key.toLowerCase()]?.());
onOutsideChange(() => fragment() || follow());
onReturn(() => fragment() || follow());
onNavigate(follow);
follow();
