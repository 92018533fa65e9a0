"""Work on every core, with nothing left running however the program ends.

Each helper process, LibreOffice included, watches its standard input and ends when that closes.
So the helpers go even when this process is killed outright.

The pool is our own because the libraries fall short of that. After a kill, a busy worker of loky
or Pebble lives on, and Pebble's multiprocessing also runs the caller's script again.
"""

import atexit
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from queue import SimpleQueue
from typing import Any, BinaryIO, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

GRACE_SECONDS = 5
WORKER_MEGABYTES = 2000
# Unlike multiprocessing, this does not run the caller's own script again.
WORKER = (
    "import os, pickle, sys; source = open(os.dup(0), 'rb'); sys.path[:] = pickle.load(source); "
    "from xlbuild.processes.pool import serve; serve(source, pickle.load(source))"
)

_is_worker = threading.Event()
_is_retired = threading.Event()


def cores() -> int:
    """How many this process may fill. A worker keeps to its own."""
    if _is_worker.is_set():
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def retire() -> None:
    """If this process is a worker, have it replaced after its present item."""
    _is_retired.set()


def each_within(
    seconds: float | None, function: Callable[[Item], Result], items: Iterable[Item]
) -> Generator[tuple[Item, Result | Exception], None, None]:
    """Each item with `function(item)` or what that raised, as they finish, from worker processes.

    An item that takes too long gives TimeoutError, and one that kills its worker
    ChildProcessError. A worker gets the function once, so it may keep things for the next item.
    Close the iterator if you leave it early.
    """
    with closing(Pool(function)) as pool:
        yield from pool.each(items, seconds)


class Pool:
    """A worker for each core."""

    def __init__(self, function: Callable[[Any], object]) -> None:
        self.workers = [_Worker(function) for _ in range(cores())]
        self.threads = ThreadPoolExecutor(len(self.workers))  # Each waits for a worker's reply.
        self.idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self.workers:
            self.idle.put(worker)

    def each(
        self, items: Iterable[Item], seconds: float | None = None
    ) -> Iterator[tuple[Item, Any]]:
        """Each item with its result, as `each_within` gives them."""
        futures = [self.threads.submit(self._run, item, seconds) for item in items]
        return (future.result() for future in as_completed(futures))

    def _run(self, item: Item, seconds: float | None) -> tuple[Item, Any]:
        worker = self.idle.get()
        try:
            return item, worker.run(item, seconds)
        finally:
            self.idle.put(worker)

    def close(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        for worker in self.workers:
            worker.is_dismissed = True
            worker.stop()
        self.threads.shutdown()


class _Worker:
    """A process that is started when needed, and again if it has ended."""

    def __init__(self, function: object) -> None:
        self.greeting = b"".join(map(pickle.dumps, (sys.path, gc.get_threshold(), function)))
        self.process: subprocess.Popen[bytes] | None = None
        self.is_dismissed = False
        self.lock = threading.Lock()

    def run(self, item: object, seconds: float | None) -> object:
        request, pipe = pickle.dumps(item), subprocess.PIPE
        with self.lock:
            if self.is_dismissed:
                return None
            if self.process is None:
                command = [sys.executable, "-P", "-c", WORKER]
                self.process = subprocess.Popen(
                    command, stdin=pipe, stdout=pipe, start_new_session=True
                )
                request = self.greeting + request
            process = self.process
        assert process.stdin and process.stdout
        started, timer = time.monotonic(), threading.Timer(seconds or 0, self.stop)
        if seconds:
            timer.start()
        try:
            process.stdin.write(request)
            process.stdin.flush()
            result, is_spent = pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            is_late = seconds and time.monotonic() - started >= seconds
            result, is_spent = TimeoutError() if is_late else ChildProcessError(), True
        timer.cancel()
        if is_spent:
            self.stop()
        return result

    def stop(self) -> None:
        with self.lock:
            process, self.process = self.process, None
            if process is None:
                return
            assert process.stdin and process.stdout
            with suppress(OSError):
                process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(GRACE_SECONDS)
            process.kill()
            process.wait()
            process.stdout.close()


def serve(source: BinaryIO, collecting: tuple[int, ...]) -> None:
    """The life of a worker. It collects garbage as seldom as its parent does."""
    _is_worker.set()
    gc.set_threshold(*collecting)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # There is a lower limit already.
            resource.setrlimit(resource.RLIMIT_DATA, (WORKER_MEGABYTES * 1_000_000,) * 2)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever an engine prints must not get among the replies.
    # On Windows, a library cannot be loaded while a thread waits on standard input.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    requests: SimpleQueue[Any] = SimpleQueue()
    requests.put(pickle.load(source))
    threading.Thread(target=_listen, args=[source, requests], daemon=True).start()
    function = requests.get()
    while True:
        item = requests.get()
        try:
            reply = pickle.dumps((function(item), _is_retired.is_set()))
        except Exception as error:
            reply = pickle.dumps((error, True))
        with suppress(OSError):
            replies.write(reply)
            replies.flush()


def _listen(source: BinaryIO, requests: SimpleQueue[Any]) -> None:
    """In a thread of its own, so that a worker ends in the middle of a calculation too."""
    try:
        while True:
            requests.put(pickle.load(source))
    finally:
        atexit._run_exitfuncs()
        os._exit(0)
