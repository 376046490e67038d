"""Plays a search in the terminal."""

import shutil
import sys
import time


def fits(lines: int, columns: int) -> bool:
    """Whether text of this size can be redrawn in place."""
    size = shutil.get_terminal_size()
    return sys.stdout.isatty() and lines < size.lines and columns <= size.columns


def play(frames: list[tuple[str, float]]) -> None:
    """Draws each frame over the one before, for its number of seconds, and leaves the last."""
    for text, seconds in frames[:-1]:
        print(text, end="", flush=True)
        time.sleep(seconds)
        print(f"\x1b[{len(text.splitlines())}A", end="")
    print(frames[-1][0], end="", flush=True)
