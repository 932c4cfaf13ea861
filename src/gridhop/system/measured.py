"""Start a process in such a way that the system can tell its peak memory when it ends."""

import subprocess
import sys
from collections.abc import Mapping, Sequence

from gridhop.system.processes import Measured, Starter, Streams

FLOOR_MIB = 12  # A peak below this may be that of the launcher.
CAN_FORK, CAN_PRELOAD = sys.platform != "win32", sys.platform == "linux"
# On macOS, NumPy loads libraries that do not survive a fork.
UNFORKABLE_LIBRARIES = frozenset([] if sys.platform == "linux" else ["numpy"])

if sys.platform == "win32":
    import ctypes
    import os

    from gridhop.system.children import OWN_GROUP

    class _Started(subprocess.Popen[bytes]):
        head_start = 0.0

        def peak_bytes(self) -> int:
            counters = (ctypes.c_size_t * 10)()  # PROCESS_MEMORY_COUNTERS, with room to spare.
            handle = ctypes.c_void_p(int(self._handle))
            ctypes.windll.kernel32.K32GetProcessMemoryInfo(
                handle, counters, 8 + 8 * ctypes.sizeof(ctypes.c_size_t)
            )
            return counters[8 // ctypes.sizeof(ctypes.c_size_t)]  # PeakWorkingSetSize

    def start(
        command: Sequence[str] | str, folder: str, environment: Mapping[str, str], streams: Streams
    ) -> Measured:
        named = dict(zip(["stdin", "stdout", "stderr"], streams, strict=True))
        return _Started(
            command, cwd=folder, env={**os.environ, **environment}, **named, **OWN_GROUP
        )

else:
    from gridhop.system.launched import plain_launchers

    start: Starter = plain_launchers()
