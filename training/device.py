"""Where the network runs, and how the work is cut to suit that."""

import argparse
import ctypes
import os
import platform
from dataclasses import dataclass

import torch

from parlor import _native

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


@dataclass(frozen=True)
class Device:
    torch: torch.device
    is_pytorch: bool
    """Whether all is done as on a GPU. If not, Parlor's own kernels play."""
    threads: int

    @property
    def has_native_gradients(self) -> bool:
        return not self.is_pytorch and _native.has_native_tower()

    @property
    def positions_a_batch(self) -> int:
        """A small batch stays in a processor's cache."""
        return 32 if self.torch.type == "cpu" else 384


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--threads", type=int, default=os.cpu_count(), help="[default: one for each core]")
    add("--pytorch", action="store_true", help="do on the processor just what would be done on a GPU")


def prepare_thread() -> None:
    """A batch is too small for PyTorch to split among cores."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def choose(options: argparse.Namespace) -> Device:
    """A GPU if there is one. Call it before any other work."""
    os.environ["RAYON_NUM_THREADS"] = str(options.threads)
    prepare_thread()
    if platform.libc_ver()[0] == "glibc":
        # Freed tensors would go back to the system, and faulting them in again takes an eighth of the time.
        ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 1 << 30)
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 1 << 25)
    # Each thread has a stream, and CUDA would put more than eight of them in shared queues.
    os.environ["CUDA_DEVICE_MAX_CONNECTIONS"] = "32"
    torch.backends.cuda.matmul.allow_tf32 = True
    has_gpu = torch.cuda.is_available()
    return Device(torch.device("cuda" if has_gpu else "cpu"), has_gpu or options.pytorch, options.threads)
