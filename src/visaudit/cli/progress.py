"""What a long command says while it works. It all goes to stderr."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

from visaudit.terminal import one_line


def tell(message: str) -> None:
    typer.echo(one_line(message), err=True)


@contextmanager
def progress_bar(*, resumes: bool = True) -> Iterator[Callable[[str, int, int], None]]:
    """Call what it gives with a task's name, how much is done, and of how much."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)

    def show(task: str, done: int, total: int) -> None:
        description = escape(one_line(task))
        if not bar.tasks or bar.tasks[0].description != description:
            for id in bar.task_ids:
                bar.remove_task(id)
            bar.add_task(description, total=total, completed=done)
            bar.start()
            if bar.disable:
                tell(f"{task}: {total - done:,} to do.")
        bar.update(bar.task_ids[0], completed=done)

    try:
        yield show
    except (KeyboardInterrupt, OSError):
        if bar.tasks and resumes:
            tell("Stopped. Finished work is kept, and the same command resumes.")
        raise
    finally:
        if not bar.disable:
            bar.stop()
