"""Boards of any sizes, packed into one row of cells. So all batches have one shape, for a CUDA graph."""

import torch
from torch import Tensor

MOST_CELLS = 19 * 19
# A row of cells is a multiple of this, so that no kernel's tile crosses its end.
TILE = 256


def length_for(cells: float) -> int:
    """That of a row with room for so many."""
    return (int(cells) // TILE + 1) * TILE


class Layout:
    """A board that does not fit gets no cells. The cells after the last board touch nothing."""

    def __init__(self, areas: Tensor, columns: Tensor, length: int) -> None:
        ends = areas.cumsum(0)
        fits = ends < length
        self.starts, self.areas = (ends - areas) * fits, areas * fits
        row = torch.arange(length, device=areas.device)
        # For each cell of the row: its board, and its number there.
        self.boards = torch.searchsorted(ends, row, right=True).clamp(max=len(areas) - 1)
        cells, area, width = row - self.starts[self.boards], self.areas[self.boards], columns[self.boards]
        is_real = cells < area
        self.cells = cells * is_real
        up, down, column = cells >= width, cells + width < area, cells % width
        left, right = column > 0, column < width - 1
        taps = torch.stack([up, up & right, left, is_real, right, down & left, down]) & is_real
        bits = (taps << torch.arange(len(taps), device=areas.device)[:, None]).sum(0)
        # For the kernels: a bit for each of the cell's taps that is on the board, the columns, and the board.
        self.links = (bits | width << 8 | self.boards << 16).int()
        numbers = torch.arange(MOST_CELLS, device=areas.device)
        self.is_on_board = numbers < self.areas[:, None]
        self._places = torch.where(self.is_on_board, self.starts[:, None] + numbers, length - 1)

    def unpack(self, row: Tensor, rest: float) -> Tensor:
        """By board and cell, with `rest` beyond each board. It overwrites the row's spare last cell."""
        row[-1].fill_(rest)
        return row.index_select(0, self._places.flatten()).view(-1, MOST_CELLS, *row.shape[1:])

    def pack(self, boards: Tensor) -> Tensor:
        return boards.flatten(0, 1).index_select(0, self.boards * MOST_CELLS + self.cells)
