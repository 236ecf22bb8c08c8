"""Which system calls a child may make, enforced by seccomp. Any not named here fails."""

import ctypes
import errno
import fcntl
import os
import signal
import socket
import termios

import pyseccomp as seccomp
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, NE, Arg

from visaudit.sandbox.inside.libc import checked, libc

_ALLOWED = """
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile
    copy_file_range splice open openat creat close close_range dup dup2 dup3 pipe pipe2 fcntl flock
    fsync fdatasync ftruncate fadvise64 readahead stat fstat lstat newfstatat statx statfs fstatfs
    access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir mkdir
    mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat mknod
    mknodat umask getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr
    brk mmap munmap mremap mprotect madvise msync mincore membarrier mbind get_mempolicy
    fork vfork execve execveat exit exit_group wait4 waitid arch_prctl prctl set_tid_address
    set_robust_list rseq futex sched_yield sched_getaffinity sched_getparam sched_getscheduler
    sched_get_priority_max sched_get_priority_min getpriority getcpu getrlimit setrlimit getrusage
    getpid getppid gettid getuid geteuid getgid getegid getgroups getresuid getresgid getpgrp
    getpgid getsid setpgid setsid capget uname sysinfo times getrandom
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait
    sigaltstack restart_syscall pause alarm setitimer getitimer kill tgkill
    time gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt
    seccomp landlock_create_ruleset landlock_add_rule landlock_restrict_self
"""
# Landlock can't keep these to a folder. They succeed and do nothing, so that copying a file works.
_IGNORED = """
    chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat futimesat
    setxattr lsetxattr fsetxattr
"""
_IOCTLS = ("TCGETS", "TIOCGWINSZ", "FIONREAD", "FIONBIO", "FIOCLEX", "FIONCLEX")
_CLONE_PARENT_OR_NAMESPACES = 0x7E028000
_INT = 0xFFFFFFFF
_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE = 1, 4
_F_SETOWN_EX = 15
_CAPABILITY_VERSION, _CAP_DAC_OVERRIDE = 0x20080522, 1 << 1
_REFUSE, _IGNORE = ERRNO(errno.EPERM), ERRNO(0)


def restrict_server() -> None:
    """The rules that the server can live with too, so that no child pays to compile them."""
    _drop_capabilities()
    rules = seccomp.SyscallFilter(ERRNO(errno.ENOSYS))  # On ENOSYS, libc tries an older call.
    for action, names in ((ALLOW, _ALLOWED), (_IGNORE, _IGNORED), (_REFUSE, "socket connect")):
        for name in names.split():
            if seccomp.resolve_syscall(seccomp.system_arch(), name) >= 0:
                rules.add_rule(action, name)
    for name in _IOCTLS:
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, getattr(termios, name)))
    rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_PARENT_OR_NAMESPACES, 0))
    rules.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0))
    # A datagram pair could send to any address; a stream pair only to itself.
    stream = Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM)
    rules.add_rule(ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), stream)
    rules.load()


def restrict_child(*, signals_scoped: bool) -> None:
    """Keep the child and its descendants in one process group, which dies as one."""
    checked(libc.prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0))
    rules = seccomp.SyscallFilter(ALLOW)
    rules.add_rule(_IGNORE, "setsid")
    rules.add_rule(_IGNORE, "setpgid")
    for option in (_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE):
        rules.add_rule(_REFUSE, "prctl", Arg(0, MASKED_EQ, _INT, option))
    if not signals_scoped:  # Before Linux 6.12, Landlock leaves these to us.
        for name in ("kill", "tgkill"):
            rules.add_rule(_REFUSE, name, Arg(0, NE, os.getpid()))
        for command in (fcntl.F_SETOWN, _F_SETOWN_EX):
            rules.add_rule(_REFUSE, "fcntl", Arg(1, MASKED_EQ, _INT, command))
        for name, flags in (("open", 1), ("openat", 2)):  # Before 6.2, these empty any file.
            truncating = Arg(flags, MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, os.O_TRUNC)
            rules.add_rule(_REFUSE, name, truncating)
            rules.add_rule(_REFUSE, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_ACCMODE))
    rules.load()


def _drop_capabilities() -> None:
    """Root keeps only its way past file modes, which Landlock overrules."""
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0)
    sets = (ctypes.c_uint32 * 6)()
    checked(libc.capget(header, sets))
    kept = sets[0] & _CAP_DAC_OVERRIDE
    checked(libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))
