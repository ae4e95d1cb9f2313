"""Messages and progress. They go to standard error, which leaves standard output to the table."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

if TYPE_CHECKING:
    from harness.scheduling.queue import JobQueue


def open_console(quiet: bool = False) -> Console:
    """Bound to the present stream, so that it is untouched while Ray's output goes to its log."""
    return Console(
        file=sys.stderr, quiet=quiet, markup=False, highlight=False, emoji=False, soft_wrap=True
    )


@contextmanager
def progress_bar(queue: "JobQueue", console: Console) -> Iterator[None]:
    progress = Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(elapsed_when_finished=True),
        console=console,
        refresh_per_second=1,
        speed_estimate_period=600,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = progress.add_task("Starting", total=queue.work_left)

    def show() -> None:
        progress.update(
            task,
            description=f"Trained {len(queue.trained)} trials",
            completed=queue.work_done,
            total=queue.work_done + queue.work_left,
        )

    queue.on_progress = show
    with progress:
        yield
