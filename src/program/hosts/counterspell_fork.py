"""Forks and runs a script for each request. See host.rs for the protocol."""

import os
import resource
import struct
import sys

from counterspell_script import Script, depth_from, hide_frames


def has_strays() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def serve(depth_when_fresh: int) -> None:
    requests, replies, seconds = map(int, os.environ.pop("COUNTERSPELL_HOST").split())
    script = Script()
    hide_frames(depth_when_fresh)

    while request := os.read(requests, 4096):
        child = os.fork()
        if child == 0:
            status = 1
            try:
                resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
                os.setpgid(0, 0)
                os.write(replies, struct.pack("q", os.getpid()))
                os.close(requests)
                os.close(replies)
                sys.argv += request.decode().split()
                status = script.run()
            finally:
                os._exit(status)
        _, status, usage = os.wait4(child, 0)
        strays = has_strays()
        micros = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(replies, struct.pack("4q", status, micros, usage.ru_maxrss, strays))


serve(depth_from(0))
