"""A small process that starts programs for gridhop, one at a time. Windows needs none.

On Linux, the peak memory of a child starts at that of its parent. So gridhop, which may hold
hundreds of megabytes, cannot measure its own children. This script imports as little as it can.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

LINK = 3  # Requests and replies pass through the socket with this descriptor.
REPLY_BYTES = 64
_LOOK_SECONDS = 0.5
# A command, its folder, what it adds to the environment, and the descriptors of its three streams.
Launch = tuple[list[str], str, dict[str, str], list[int]]


def _requests(link: _socket.socket) -> "Iterator[Launch]":
    while True:
        size, attached, _, _ = link.recvmsg(4, _socket.CMSG_SPACE(12))
        if not size:
            return
        command, folder, environment = marshal.loads(
            link.recv(int.from_bytes(size), _socket.MSG_WAITALL)
        )
        streams = memoryview(attached[0][2]).cast("i").tolist()
        for stream in streams:
            os.set_inheritable(stream, False)
        yield command, folder, environment, streams


def serve(start: "Callable[[Launch], int]") -> bool:
    """Reply to each request with the id of the process, and then with how it ended.

    If `start` forks, this returns True in the new process.
    """
    parent = os.getppid()
    os.setsid()  # Ctrl-C is for gridhop, which then ends everything in good order.
    link = _socket.socket(fileno=LINK)
    os.set_inheritable(LINK, False)

    def reply(*numbers: int) -> None:
        link.sendall(marshal.dumps(numbers).ljust(REPLY_BYTES))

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
        reply(running := pid, 0)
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
        _ENVIRONMENT | {os.fsencode(name): os.fsencode(value) for name, value in added.items()},
        file_actions=[(os.POSIX_SPAWN_DUP2, given, n) for n, given in enumerate(streams)],
        setpgroup=0,
        setsigdef=[_SIGPIPE, _SIGXFSZ],
    )


if __name__ == "__main__":
    serve(_spawn)
