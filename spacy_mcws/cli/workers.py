"""Running a job over lines, in order and with bounded memory, in one process or several."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from ..errors import McwsError
from ..files.signals import TERMINATING
from ..text.batches import batches

Job = Callable[[list[str]], str]

_CHUNK_CHARS = 20_000
_MAX_WINDOWS_WORKERS = 61  # ProcessPoolExecutor's limit there

_worker_job: Job


def process(job: Job, lines: Iterable[str], n_process: int, *, line_by_line: bool) -> Iterator[str]:
    """The job's output for the lines. `line_by_line` answers each line before reading the next.

    With several processes the job must pickle: where there is no fork, that is how it travels.
    """
    n_chars = 0 if line_by_line and n_process == 1 else _CHUNK_CHARS
    chunks = batches(lines, lambda line: len(line) + 1, n_chars)
    if n_process == 1:
        return map(job, chunks)
    if os.name == "nt":
        n_process = min(n_process, _MAX_WINDOWS_WORKERS)
    return _in_pool(job, chunks, n_process)


def _in_pool(job: Job, chunks: Iterable[list[str]], n_process: int) -> Iterator[str]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(n_process, initializer=_start_worker, initargs=(job,))
    try:
        # Not pool.map, which would read all of the input at once.
        pending: deque[Future[str]] = deque()
        for chunk in chunks:
            pending.append(pool.submit(_work, chunk))
            if len(pending) > 2 * n_process:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
    except BrokenExecutor:
        raise McwsError(
            "A worker process was killed, perhaps for lack of memory. Try a lower --n-process."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(job: Job) -> None:
    global _worker_job
    _worker_job = job
    # Ctrl-C reaches every process. The parent alone answers it, and then stops its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in TERMINATING:
        if callable(signal.getsignal(number)):  # the parent's handler, which a fork copies
            signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(lines: list[str]) -> str:
    return _worker_job(lines)
