"""Ends the program tidily when it is told to stop."""

import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

STUCK_SECONDS = 10
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def stoppable() -> Iterator[None]:
    """Makes SIGTERM and SIGHUP unwind the program as Ctrl-C does, with 128 + their number."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    with ExitStack() as stack:
        heard, told = map(stack.enter_context, socket.socketpair())
        told.setblocking(False)
        watch = threading.Thread(target=_exit_if_stuck, args=[heard], daemon=True)
        watch.start()
        stack.callback(watch.join)
        stack.callback(told.shutdown, socket.SHUT_WR)
        stack.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(told.fileno()))
        for number in STOP_SIGNALS:
            if signal.getsignal(number) == signal.SIG_DFL:  # nohup asks to ignore SIGHUP.
                signal.signal(number, lambda number, _: sys.exit(128 + number))
                stack.callback(signal.signal, number, signal.SIG_DFL)
        yield


def _exit_if_stuck(heard: socket.socket) -> None:
    """Python handles no signal while an engine is inside an endless formula."""
    while signals := heard.recv(1):
        if signals[0] in (signal.SIGINT, *STOP_SIGNALS):
            heard.settimeout(STUCK_SECONDS)
            try:
                while heard.recv(1):
                    pass
            except TimeoutError:
                os._exit(128 + signals[0])
