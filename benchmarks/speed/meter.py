"""Run a command, and print what it cost. Its sandbox outlives it, and is counted too.

usage: python meter.py CORES COMMAND...

This is a process of its own because a child's peak memory starts from its parent's.
"""

import ctypes
import os
import sys
import time
from contextlib import suppress

SET_CHILD_SUBREAPER = 36

cores, *command = sys.argv[1:]
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(cores) or None])
ctypes.CDLL(None).prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0)
silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]

start = time.perf_counter()
_, status, own = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=silence), 0)
elapsed = time.perf_counter() - start
others = []
with suppress(ChildProcessError):
    while True:
        others.append(os.wait4(-1, 0)[2])
cpu = sum(each.ru_utime + each.ru_stime for each in [own, *others])
peak = own.ru_maxrss + max((each.ru_maxrss for each in others), default=0)
print(os.waitstatus_to_exitcode(status), elapsed, cpu, peak)
