/** @file Undo and Redo. Where the history ends, Undo goes on taking back the moves of a game in play. */

import { announceStep, offerUndo } from "../undo.js";
import { catchUp, edited, game, inTurn, isLatest, onChange, toSave, work } from "./game.js";

/** @import { Direction } from "../work.js" */

const LAST_MOVE = "the last move";

const mayTakeBack = () => game?.mode === "play" && game.view.may.undo && isLatest(game.view);

/** @param {Direction} direction */
const next = (direction) =>
  work.next(direction) ?? (direction === "undo" && mayTakeBack() ? LAST_MOVE : undefined);

/** @param {Direction} direction */
export function stepHistory(direction) {
  return inTurn(async () => {
    await catchUp();
    const isTakeBack = next(direction) && !work.next(direction);
    const earlier = isTakeBack
      ? { value: toSave(await edited({ kind: "undo" })), what: LAST_MOVE }
      : undefined;
    announceStep(direction, work.step(direction, earlier));
    await catchUp(direction);
  });
}

offerUndo(work, { step: stepHistory, next });
onChange(() => work.onStep());
