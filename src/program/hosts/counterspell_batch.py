"""Runs a script on a batch of cases in one interpreter. See batch.rs for the protocol.

Each run gets new globals and new standard streams. What else it could change is
shared: the modules that it imports. Three guards keep that from reaching the next case.

1. A script that imports an unknown module, or that can reach an object without naming
   it, is refused before it runs.
2. Any other script can only reach what it names. Those few objects are compared with
   copies after each run, and if one has changed, a new worker is forked.
3. A worker ends at once if the script opens a file for writing.
"""

import ast
import builtins
import gc
import mmap
import os
import resource
import signal
import struct
import sys
from typing import Any

from counterspell_script import HARMLESS, Script, depth_from, hide_frames

MODULES = (HARMLESS - {"threading"}) | {"__future__", "atexit", "os", "sys", "time"}
REFLECTION = {
    "__base__", "__bases__", "__builtins__", "__closure__", "__dict__",
    "__getattribute__", "__globals__", "__import__", "__loader__", "__mro__",
    "__self__", "__spec__", "__subclasses__", "attrgetter", "eval", "exec",
    "f_back", "f_builtins", "f_globals", "getattr", "globals", "locals", "methodcaller",
    "modules", "mro", "vars",
}  # fmt: skip
# The other functions of these modules change the process.
FUNCTIONS = {
    "os": {"fstat", "getenv", "read", "urandom", "write"},
    "sys": {
        "exit", "getrecursionlimit", "getsizeof", "set_int_max_str_digits",
        "setrecursionlimit",
    },
}  # fmt: skip
HEADER, CASE = struct.Struct("4q"), struct.Struct("7q")
DONE_AT = 16
ANSWERED, DIED = b"\0", b"\1"


def names_in(script: Script) -> "set[str]":
    names = set()
    for node in ast.walk(ast.parse(script.text)):
        if isinstance(node, ast.Name):
            names.add(node.id)
        elif isinstance(node, ast.Attribute):
            names.add(node.attr)
        elif isinstance(node, ast.alias):
            names.add(node.name)
    return names


def is_safe(script: Script, names: "set[str]") -> bool:
    if not script.imports <= MODULES or names & REFLECTION:
        return False
    return not any(
        callable(vars(sys.modules[module]).get(name))
        for module in script.imports & FUNCTIONS.keys()
        for name in names - FUNCTIONS[module] - {"open"}
    )


def shared_containers(script: Script, names: "set[str]") -> "list[Any]":
    """The dictionaries, lists and sets behind every object that the script can name."""
    containers, seen = [], {}
    waiting: "list[Any]" = [builtins, *map(__import__, script.imports)]  # noqa: UP037
    while waiting:
        item = waiting.pop()
        if id(item) in seen:
            continue
        seen[id(item)] = item
        if isinstance(item, (dict, list, set)):
            containers.append(item)
        is_built_in_type = isinstance(item, type) and not item.__flags__ & 1 << 9
        if hasattr(item, "__dict__") and not is_built_in_type:
            containers.append(vars(item))
            waiting += [vars(item)[name] for name in names if name in vars(item)]
            waiting.append(type(item))
    if "os" in script.imports:
        containers.append(vars(os.environ)["_data"])
    return containers


def forbid_writing(event: str, details: "tuple[Any, ...]") -> None:
    is_by_path = event == "open" and not isinstance(details[0], int)
    if is_by_path and details[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT):
        os._exit(1)


class Worker:
    def __init__(self, script: Script, names: "set[str]", batch: mmap.mmap) -> None:
        self.script, self.batch = script, batch
        self.spare_streams = [os.dup(stream) for stream in range(3)]
        self.streams = {
            name: vars(sys)[name]
            for stream in ("stdin", "stdout", "stderr")
            for name in (stream, f"__{stream}__")
        }
        self.recursion_limit = sys.getrecursionlimit()
        self.digit_limit = getattr(sys, "get_int_max_str_digits", int)()
        self.shared = shared_containers(script, names)

    def set_up(self, text: bytes) -> None:
        os.pwrite(0, text, 0)
        os.ftruncate(0, len(text))
        os.lseek(0, 0, os.SEEK_SET)
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            stream = open(  # noqa: SIM115
                number,
                "w" if number else "r",
                encoding="utf-8",
                errors=self.streams[name].errors,
                newline="\n",
                closefd=False,
            )
            vars(sys).update({name: stream, f"__{name}__": stream})

    def clean_up(self) -> None:
        vars(sys).update(self.streams)
        gc.collect()
        # A script that says `open(0)` closes the stream when it has done.
        for number, spare in enumerate(self.spare_streams):
            os.dup2(spare, number)
        sys.setrecursionlimit(self.recursion_limit)
        if self.digit_limit:
            sys.set_int_max_str_digits(self.digit_limit)
        if "decimal" in sys.modules:
            sys.modules["decimal"].setcontext(sys.modules["decimal"].Context())
        if "random" in self.script.imports:
            sys.modules["random"].seed()

    def serve(self, requests: int, replies: int, depth_when_fresh: int) -> None:
        hide_frames(depth_when_fresh)
        copies = [container.copy() for container in self.shared]
        sys.addaudithook(forbid_writing)
        spent = 0.0
        while True:
            count, allowed_micros, first, _ = HEADER.unpack_from(self.batch)
            for index in range(first, count):
                place = HEADER.size + index * CASE.size
                start, length = CASE.unpack_from(self.batch, place)[:2]
                self.set_up(self.batch[start : start + length])
                signal.setitimer(signal.ITIMER_PROF, allowed_micros / 1e6)
                code = self.script.run() & 255
                self.clean_up()
                usage = resource.getrusage(resource.RUSAGE_SELF)
                before, spent = spent, usage.ru_utime + usage.ru_stime
                used = int((spent - before) * 1e6), usage.ru_maxrss
                ends = os.lseek(1, 0, os.SEEK_CUR), os.lseek(2, 0, os.SEEK_CUR)
                CASE.pack_into(self.batch, place, start, length, code, *used, *ends)
                struct.pack_into("q", self.batch, DONE_AT, index + 1)
                if self.shared != copies:
                    os._exit(0)
            os.write(replies, ANSWERED)
            if not os.read(requests, 1):
                return


def keep_a_worker(depth_when_fresh: int) -> None:
    setting = os.environ.pop("COUNTERSPELL_BATCHES")
    requests, replies, batch_file = map(int, setting.split())
    script = Script()
    names = names_in(script)
    if not is_safe(script, names):
        return
    worker = Worker(script, names, mmap.mmap(batch_file, 0))
    if hasattr(gc, "freeze"):
        gc.freeze()
    while os.read(requests, 1):
        child = os.fork()
        if child == 0:
            try:
                worker.serve(requests, replies, depth_when_fresh)
            finally:
                os._exit(1)
        os.write(replies, DIED if os.waitpid(child, 0)[1] else ANSWERED)


keep_a_worker(depth_from(0))
