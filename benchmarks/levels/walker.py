"""An HTP engine that plays like a child in a first game: it walks across the board, and never blocks.

Each move is the next empty cell of a shortest path from its first edge to its second.
"""

import heapq
import random
import sys

Cell = tuple[int, int]
STEPS = [(0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)]


def next_step(stones: dict[Cell, str], side: int, color: str, chance: random.Random) -> Cell:
    axis = 1 if color == "b" else 0
    cells = {(column, row) for column in range(side) for row in range(side)}
    cells = {cell for cell in cells if stones.get(cell, color) == color}
    # An entry is a path's number of empty cells, a tie-break, its last cell, and those empty cells.
    queue: list[tuple[int, float, Cell, list[Cell]]] = []

    def reach(cell: Cell, empty: list[Cell]) -> None:
        path = empty if cell in stones else [*empty, cell]
        heapq.heappush(queue, (len(path), chance.random(), cell, path))

    for cell in sorted(cells):
        if cell[axis] == 0:
            reach(cell, [])
    while True:
        _, _, cell, empty = heapq.heappop(queue)
        if cell[axis] == side - 1:
            return empty[0]
        if cell in cells:
            cells.remove(cell)
            for neighbor in sorted({(cell[0] + right, cell[1] + down) for right, down in STEPS} & cells):
                reach(neighbor, empty)


def main() -> None:
    stones: dict[Cell, str] = {}
    side, chance = 11, random.Random(0)
    for line in sys.stdin:
        answer = "="
        match line.lower().split():
            case ["name"]:
                answer = "= Walker"
            case ["boardsize", columns, *rows] if rows in ([], [columns]):
                side, stones = int(columns), {}
            case ["clear_board"]:
                stones = {}
            case ["play", color, name]:
                stones[ord(name[0]) - ord("a"), int(name[1:]) - 1] = color[0]
            case ["genmove", color]:
                column, row = next_step(stones, side, color[0], chance)
                stones[column, row] = color[0]
                answer = f"= {chr(ord('a') + column)}{row + 1}"
            case ["quit"]:
                print("=\n", flush=True)
                return
            case _:
                answer = "? unknown command"
        print(f"{answer}\n", flush=True)


if __name__ == "__main__":
    main()
