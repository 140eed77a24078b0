// Made from the types in crates/app by `npm run generate`.

export type Action = "look" | { "play": string } | "hint" | "restart" | { "why": string | null } | "prepare";

export type Attempt = { moves: Array<string>, has_region: boolean, 
/**
 * The engine's move that the region holds.
 */
hinted?: string, is_missed: boolean, is_helped: boolean, 
/**
 * Whether the engine's opinion judges the moves.
 */
is_estimated: boolean, };

export type Card = { first_tried: number, last_tried: number, 
/**
 * Which of the intervals is running. Past the last, the puzzle is learned.
 */
stage: number, 
/**
 * Whether it was first tried out of turn, by a link. That does not move the player's place.
 */
is_detour?: boolean, };

export type Color = "black" | "white";

export type Course = { lessons: Array<Heading>, large_boards: Array<Heading>, collection: PuzzleSet, own: PuzzleSet, };

export type Debriefing = { 
/**
 * From 0 to 1.
 */
done: number, 
/**
 * Only in the last answer.
 */
homework: Homework | null, };

export type Entry = { link: string, standing: Standing, is_due: boolean, };

export type Heading = { name: string, title: string, 
/**
 * The two courses count on from one another.
 */
number: number, };

/**
 * The exercises of one game, in the order in which to do them.
 */
export type Homework = { 
/**
 * What there is to do.
 */
exercises: Array<Mistake>, 
/**
 * If there is nothing, the reason.
 */
why_none: string | null, };

export type Ladder = { 
/**
 * The games to store.
 */
changed: { [key in string]: LadderGame }, open: OpenGame | null, 
/**
 * The player's rung, from 1.
 */
rung: number, 
/**
 * The highest with a win.
 */
best: number | null, 
/**
 * The terms of each rung.
 */
rungs: Array<string>, standing: string, tally: string | null, 
/**
 * What the result of the game that was noted has done.
 */
news: string | null, };

export type LadderAction = { "kind": "look" } | { "kind": "start", id: string, now: number, } | { "kind": "note", id: string, sgf: string, };

/**
 * A game on the ladder. The player is Black, and opens.
 */
export type LadderGame = { 
/**
 * When it began, in milliseconds since 1970.
 */
time: number, rung: number, 
/**
 * Its moves, for as long as it is open.
 */
moves: Array<string>, result: Score | null, };

/**
 * One of the coach's lessons.
 */
export type LessonLink = { 
/**
 * As in `learn.html#NAME`.
 */
name: string, 
/**
 * Its name for people.
 */
title: string, };

/**
 * An exercise from a game. A puzzle's JSON can be read as one.
 */
export type Mistake = { 
/**
 * After its `#` comes the exercise's link, which begins with the position.
 */
link: string, 
/**
 * The number of the move that was made there.
 */
number: number, 
/**
 * That move.
 */
played: string, 
/**
 * The stone before it.
 */
last_move: string | null, 
/**
 * Why the moment was chosen.
 */
theme: Theme, 
/**
 * Whether the engine's opinion judges the moves, as it also does if there are `good_moves`.
 */
is_estimated: boolean, 
/**
 * Moves that the engine has found nearly as good as the best.
 */
good_moves: Array<string>, 
/**
 * The link of an exercise that belongs with it.
 */
following: string | null, };

export type OpenGame = { id: string, sgf: string, engine: Color, level: number, swap: boolean, };

/**
 * A card for each puzzle that was tried, under the puzzle's link. Times are seconds since 1970.
 */
export type Progress = { [key in string]: Card };

export type PuzzleSet = { puzzles: Array<Entry>, 
/**
 * The link of the one to practise next.
 */
next: string | null, };

/**
 * One reason. Its words name no colour and no direction, so they hold however the board is shown.
 */
export type Reason = { 
/**
 * Which one it is.
 */
kind: ReasonKind, 
/**
 * A sentence or two.
 */
text: string, 
/**
 * Whether what it names is proved. Otherwise it tells of the engine's line, or of a rule of thumb.
 */
proved: boolean, 
/**
 * The cells to look at, which depend on the kind.
 */
cells: Array<string>, 
/**
 * The stones of the position that the words speak of.
 */
ringed: Array<string>, 
/**
 * The stones that the words imagine, in the order of play.
 */
stones: Array<ReasonStone>, 
/**
 * Whether they are played in place of the move, and not after it.
 */
instead: boolean, 
/**
 * The connections that it rests on. Each is proved.
 */
links: Array<ReasonLink>, 
/**
 * Where to learn more.
 */
lesson: LessonLink | null, };

export type ReasonEnd = { 
/**
 * 0 for the top or left edge, and 1 for the other.
 */
edge: number | null, stones: Array<string>, };

/**
 * A [`Reason`] without its cells.
 */
export type ReasonKind = "threat_ignored" | "block_fails" | "block_too_close" | "intrusion_unanswered" | "already_safe" | "futile_intrusion" | "dead_cell" | "ladder_escape" | "ladder_without_escape" | "two_threats" | "connection_missed" | "forcing_move_missed" | "helps_opponent" | "line";

/**
 * With the `given` stones added to the position before the move, its owner can join the ends within the carrier,
 * even moving second.
 */
export type ReasonLink = { color: Color, ends: Array<ReasonEnd>, carrier: Array<string>, given: Array<ReasonStone>, };

/**
 * A stone that is not on the board.
 */
export type ReasonStone = { color: Color, cell: string, };

/**
 * How a game counts. Where two copies of a game disagree, the later of these holds.
 */
export type Score = "won" | "lost" | "taken_back";

/**
 * How a player stands with one puzzle.
 */
export type Standing = "new" | "missed" | "solved";

export type Stone = { color: Color, 
/**
 * Its place in a refutation.
 */
number: number | null, };

/**
 * Why a moment of a game is worth practising.
 */
export type Theme = "error" | "unconfirmed" | "last_lead" | "never_ahead" | "opening" | "handicap" | "behind" | "winners_side";

export type Tone = "open" | "right" | "wrong" | "done";

export type View = { attempt: Attempt, 
/**
 * If it has changed.
 */
progress: Progress | null, title: string, 
/**
 * Which step of how many, in a lesson.
 */
step: Array<number> | null, 
/**
 * The link of the lesson's next step, or of the next lesson; in a defence, that of the winner's side.
 */
following: string | null, 
/**
 * The position at the start, as the fragment of a link.
 */
start: string, letters: Array<string>, rows: number, stones: { [key in string]: Stone }, last: string | null, 
/**
 * The side whose chain is marked, if one is.
 */
chain_owner: Color, 
/**
 * A wrong move and its refutation.
 */
line: Array<string>, side: Color, may_play: boolean, may_swap: boolean, may_explain: boolean, 
/**
 * Why one move is better than another. The first is drawn.
 */
reasons: Array<Reason>, task: string, words: string, tone: Tone, 
/**
 * The cells of each kind of mark.
 */
marks: { [key in string]: Array<string> }, };
