"""Run a command, and print what it cost. Its sandbox outlives it, and is counted too.

usage: python meter.py CORES COMMAND...

This is a process of its own because a child's peak memory starts from its parent's.
"""

import ctypes
import os
import resource
import sys
import time
from contextlib import suppress

SET_CHILD_SUBREAPER = 36

cores, *command = sys.argv[1:]
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(cores) or None])
ctypes.CDLL(None).prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0)
silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]

start = time.perf_counter()
_, status = os.waitpid(os.posix_spawn(command[0], command, os.environ, file_actions=silence), 0)
elapsed = time.perf_counter() - start
with suppress(ChildProcessError):
    while True:
        os.wait()
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(os.waitstatus_to_exitcode(status), elapsed, used.ru_utime + used.ru_stime, used.ru_maxrss)
