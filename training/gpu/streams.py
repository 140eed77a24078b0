"""Work that runs beside other work on the GPU. On a processor it is simply done."""

from collections.abc import Callable
from contextlib import AbstractContextManager

import torch


class Stream:
    """A queue of work for one thread at a time."""

    def __init__(self, device: torch.device) -> None:
        self._stream = torch.cuda.Stream() if device.type == "cuda" else None  # type: ignore[no-untyped-call]

    def chosen(self) -> AbstractContextManager[None]:
        return torch.cuda.stream(self._stream)

    def wait(self) -> None:
        """Sleeps until the work is done. CUDA's usual wait would keep a core from playing."""
        if self._stream is not None:
            done = torch.cuda.Event(blocking=True)  # type: ignore[no-untyped-call]
            done.record(self._stream)
            done.synchronize()

    def record(self, work: Callable[[], None]) -> Callable[[], None]:
        """Does the work once, and returns a CUDA graph of it. No other thread may be using the GPU."""
        if self._stream is None:
            work()
            return work
        torch.cuda.synchronize()
        with self.chosen():
            work()
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, stream=self._stream):
            work()
        return graph.replay
