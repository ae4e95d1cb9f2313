"""A script that outlives the driver, even one killed outright, to clear away its private Ray.

Ray's agents would otherwise linger for a minute, and its folder for good.
"""

import shutil
import sys
from contextlib import suppress

MARK = "HARNESS_RAY_FOLDER"


def clear_away(folder: str) -> None:
    import psutil

    for _ in range(2):  # Again, for a process that was being started during the first pass.
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get(MARK) == folder:
                    process.kill()
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    sys.stdin.read()  # Returns when the driver closes the pipe, or dies.
    clear_away(sys.argv[1])
