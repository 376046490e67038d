"""The page, from Python."""

from __future__ import annotations

import contextlib
import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridwend._types import FilePath


def serve(path: FilePath | None = None, **options: object) -> None:
    """Runs ``gridwend serve`` until Ctrl-C, with its options as keywords, such as ``port``."""
    import subprocess  # here, as it would slow the start of every command

    words = [sys.executable, "-m", "gridwend", "serve"]
    for keyword, given in options.items():
        flag = "--" + keyword.replace("_", "-")
        for value in given if isinstance(given, list) else [given]:
            if value is True:
                words.append(flag)
            elif value is not None and value is not False:
                words.append(f"{flag}={value}")
    words += [] if path is None else ["--", os.fspath(path)]
    with contextlib.suppress(KeyboardInterrupt):
        ended = subprocess.run(words, stderr=subprocess.PIPE, text=True, check=False)
        if ended.returncode > 0:
            raise ValueError(ended.stderr.strip())
