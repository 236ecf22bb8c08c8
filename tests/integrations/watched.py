"""Notes each address that Python turns to, and stops any that isn't 127.0.0.1 before it is used.

`python watched.py MODULE ARGUMENTS...` runs a module so.
"""

import os
import runpy
import sys
from pathlib import Path

LOG = "WATCHED_ADDRESSES"
"""The variable that names the log. While it isn't set, nothing is watched."""


def _watch(event, arguments):
    if event in ("socket.connect", "socket.bind", "socket.sendto"):
        host = arguments[1][0] if isinstance(arguments[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host is not None and (log := os.environ.get(LOG)):
        host = os.fsdecode(host)
        # urllib3 binds an unused socket, to learn whether there is IPv6.
        if (event, host) != ("socket.bind", "::1"):
            with Path(log).open("a") as file:
                print(host or "every interface", file=file)
            if host != "127.0.0.1":
                raise PermissionError(f"{event} to {host!r}")


def command(module, *arguments):
    return [sys.executable, __file__, module, *map(str, arguments)]


sys.addaudithook(_watch)

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
