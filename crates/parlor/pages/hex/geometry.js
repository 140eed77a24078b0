/** @file Where things are on the drawn board, in units of a cell's radius. */

/** @typedef {[number, number]} Point */

export const WIDTH = Math.sqrt(3);
/** From the middle of an outer cell to the rim, and to its coordinate, in cells. */
const RIM = 1.32;
const LABEL = 0.93;

export class Geometry {
  /**
   * @param {string[]} letters
   * @param {number} rows
   * @param {boolean} isUpright Stands the board on a sharp corner, which gives a phone larger cells.
   */
  constructor(letters, rows, isUpright) {
    this.letters = letters;
    this.rows = rows;
    this.angle = isUpright ? Math.PI / 3 : 0;
    /** @type {Map<string, Point>} The column and row of each cell. */
    this.cells = new Map();
    for (let row = 0; row < rows; row++) {
      letters.forEach((letter, column) => this.cells.set(letter + (row + 1), [column, row]));
    }
  }

  /**
   * @param {number} column
   * @param {number} row
   * @returns {Point}
   */
  point(column, row) {
    const [x, y] = [(column + row / 2) * WIDTH, row * 1.5];
    const [sine, cosine] = [Math.sin(this.angle), Math.cos(this.angle)];
    return [x * cosine - y * sine, x * sine + y * cosine];
  }

  /** @param {string} cell */
  place(cell) {
    return this.cells.get(cell) ?? [0, 0];
  }

  /**
   * The next cell in a direction on the screen. An upright board has none straight up or down, so there
   * the way zigzags.
   * @param {string} cell
   * @param {Point} direction Right and down.
   */
  neighbour(cell, [right, down]) {
    const [column, row] = this.place(cell);
    const zigzag = [
      [down, 0],
      [0, down],
    ];
    if ((column + row + Number(down < 0)) % 2) zigzag.reverse();
    const upright = down ? zigzag : [[right, -right]];
    const names = (this.angle ? upright : [[right, down]]).map(
      ([across, along]) => `${this.letters[column + across]}${row + along + 1}`,
    );
    return names.find((name) => this.cells.has(name)) ?? cell;
  }

  /** @param {string} cell */
  centre(cell) {
    return this.point(...this.place(cell));
  }

  /**
   * @param {string} cell
   * @returns {Point[]}
   */
  hexagon(cell, radius = 1) {
    const [x, y] = this.centre(cell);
    const angles = [0, 1, 2, 3, 4, 5].map((corner) => (corner * Math.PI) / 3);
    return angles.map((angle) => [x + radius * Math.sin(angle), y + radius * Math.cos(angle)]);
  }

  /** The four corners clockwise from a1, this many cells beyond the corner cells. */
  corners(beyond = RIM) {
    const [near, right, bottom] = [-beyond, this.letters.length - 1 + beyond, this.rows - 1 + beyond];
    return [
      this.point(near, near),
      this.point(right, near),
      this.point(right, bottom),
      this.point(near, bottom),
    ];
  }

  /** The rim with its corners rounded, as an SVG path. */
  outline() {
    const corners = this.corners();
    const curves = corners.map((corner, index) => {
      const reach = index % 2 ? 1.2 : 2.6;
      const [from, to] = [3, 1].map((turn) => towards(corner, corners[(index + turn) % 4], reach));
      return `${index ? "L" : "M"}${from}Q${corner} ${to}`;
    });
    return `${curves.join("")}Z`;
  }

  viewBox() {
    // The rounding takes the tips off the corners.
    const corners = this.corners().map((corner, index, all) =>
      towards(corner, all[(index + 2) % 4], index % 2 ? 0 : 1),
    );
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    const [left, top] = [Math.min(...xs) - 0.3, Math.min(...ys) - 0.3];
    return [left, top, Math.max(...xs) + 0.3 - left, Math.max(...ys) + 0.3 - top].join(" ");
  }

  /**
   * The spot on the rim beside a column, for Black's edges, or a row, for White's.
   * @param {"black" | "white"} color
   * @param {number} edge 0 for the top or the left, and 1 for the other.
   * @param {number} index
   */
  onEdge(color, edge, index, beyond = LABEL) {
    const far = color === "black" ? this.rows : this.letters.length;
    const across = edge ? far - 1 + beyond : -beyond;
    return color === "black" ? this.point(index, across) : this.point(across, index);
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} length
 * @returns {Point}
 */
function towards(from, to, length) {
  const share = length / distance(from, to);
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
}
