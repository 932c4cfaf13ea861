"""A small process that starts programs for gridhop, one at a time. Windows needs none.

On Linux, the peak memory of a child starts at that of its parent. So gridhop, which may hold
hundreds of megabytes, cannot measure its own children. This script imports as little as it can.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

LINK = 3  # Requests and replies pass through the socket with this descriptor.
REPLY_BYTES = 64  # A reply is two numbers in decimal, filled up with blanks.
_LOOK_SECONDS = 0.5
# A command, its folder, what it adds to the environment, and the descriptors of its three streams.
Launch = tuple[list[bytes], bytes, list[bytes], list[int]]


def _requests(link: _socket.socket) -> "Iterator[Launch]":
    """Each is its size, and then words that end in NUL, so that fork_server.c can read it too."""
    while True:
        size, attached, _, _ = link.recvmsg(4, _socket.CMSG_SPACE(12))
        if not size:
            return
        request = link.recv(int.from_bytes(size), _socket.MSG_WAITALL)
        folder, length, *words, _ = request.split(b"\0")
        command, environment = words[: int(length)], words[int(length) :]
        streams = memoryview(attached[0][2]).cast("i").tolist()
        for stream in streams:
            os.set_inheritable(stream, False)
        yield command, folder, environment, streams


def serve(start: "Callable[[Launch], int]", head_start_ms: int = 0) -> bool:
    """Reply to each request with the id of the process, and then with how it ended.

    If `start` forks, this returns True in the new process. The head start is the time of
    the program's own work that is done already. Where nothing starts, the reply is 0 and errno.
    """
    parent = os.getppid()
    os.setsid()  # Ctrl-C is for gridhop, which then ends everything in good order.
    link = _socket.socket(fileno=LINK)
    os.set_inheritable(LINK, False)

    def reply(first: int, second: int) -> None:
        link.sendall((b"%d %d" % (first, second)).ljust(REPLY_BYTES))

    def end_if_orphaned(*_: object) -> None:
        """If gridhop is killed, nothing else would end a program that hangs."""
        if os.getppid() != parent:
            if running:
                os.killpg(running, _signal.SIGKILL)
            os._exit(1)

    running = 0
    _signal.signal(_signal.SIGALRM, end_if_orphaned)
    _signal.setitimer(_signal.ITIMER_REAL, _LOOK_SECONDS, _LOOK_SECONDS)
    for launch in _requests(link):
        try:
            pid = start(launch)
        except OSError as error:
            reply(0, error.errno or 0)
            continue
        finally:
            for stream in launch[3]:
                os.close(stream)
        if not pid:
            _signal.signal(_signal.SIGALRM, _signal.SIG_DFL)
            link.close()
            return True
        reply(running := pid, head_start_ms)
        _, status, usage = os.wait4(pid, 0)
        running = 0
        unit = 1 if sys.platform == "darwin" else 1024
        reply(os.waitstatus_to_exitcode(status), usage.ru_maxrss * unit)
    return False


_ENVIRONMENT = {os.fsencode(name): os.fsencode(value) for name, value in os.environ.items()}
_SIGPIPE, _SIGXFSZ = 13, 25  # Python ignores these, and a program must not inherit that.


def _spawn(launch: Launch) -> int:
    command, folder, added, streams = launch
    os.chdir(folder)
    return os.posix_spawnp(
        command[0],
        command,
        _ENVIRONMENT | dict(setting.split(b"=", 1) for setting in added),
        file_actions=[(os.POSIX_SPAWN_DUP2, given, n) for n, given in enumerate(streams)],
        setpgroup=0,
        setsigdef=[_SIGPIPE, _SIGXFSZ],
    )


if __name__ == "__main__":
    serve(_spawn)
