"""Compiles a script once, and runs it as __main__ any number of times."""

import ast
import atexit
import contextlib
import gc
import os
import sys
from types import ModuleType

import counterspell_trace

# Importing these has no effect that a program could see, and costs more than a run.
HARMLESS = {
    "array", "bisect", "collections", "copy", "dataclasses", "decimal", "enum",
    "fractions", "functools", "heapq", "io", "itertools", "math", "operator",
    "pprint", "queue", "random", "re", "string", "threading", "typing",
}  # fmt: skip
# These take longer still, and start threads unless they are told not to. A batch cannot share them.
HEAVY = {"networkx", "numba", "numpy", "scipy", "sortedcontainers", "sympy"}
# Finds how deep a recursion can go from where it is run.
DIVE = """
def dive(depth):
    try:
        return dive(depth + 1)
    except RecursionError:
        return depth

deepest = dive(0)
"""


def depth_from(depth: int) -> int:
    try:
        return depth_from(depth + 1)
    except RecursionError:
        return depth


def hide_frames(depth_when_fresh: int) -> None:
    """Keeps the frames below the script's from counting against any limit it sets.

    Call it from the function that calls `Script.run`.
    """
    names: "dict[str, int]" = {}  # noqa: UP037
    exec(DIVE, names)  # noqa: S102
    # Versions count frames differently, so they are measured. PyPy's count is rough.
    count = min(max(depth_when_fresh - names["deepest"], 0), 8)
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def get_own_limit() -> int:
        return get_limit() - count

    def set_own_limit(limit: int) -> None:
        set_limit(limit + count if 0 < limit < 2**31 - count else limit)

    set_own_limit(get_limit())
    vars(sys).update(getrecursionlimit=get_own_limit, setrecursionlimit=set_own_limit)


def imports_of(tree: ast.AST) -> "set[str]":
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update([alias.name for alias in node.names])
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module or ".")
    return names


def import_heavy(names: "set[str]") -> None:
    for name in sorted(names):
        if name.split(".")[0] in HEAVY:
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
            # The script meets the same error itself, and may handle it.
            with contextlib.suppress(ImportError):
                __import__(name)


def flush_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if not getattr(stream, "closed", False):
            stream.flush()


class Script:
    """The script that the first argument names."""

    def __init__(self) -> None:
        del sys.argv[0]
        self.path = sys.argv[0]
        with open(self.path, "rb") as source:
            self.text = source.read()
        tree = ast.parse(self.text, self.path)
        self.imports = imports_of(tree)
        for name in HARMLESS & self.imports:
            __import__(name)
        import_heavy(self.imports)
        self.tracer = None
        if trace_file := os.environ.pop("COUNTERSPELL_TRACE", None):
            self.tracer = counterspell_trace.Tracer(tree, int(trace_file))
        self.steering = None
        if os.environ.pop("COUNTERSPELL_STEER", None):
            self.steering = __import__("counterspell_steer").Steering()
        self.code = compile(tree if self.tracer else self.text, self.path, "exec")
        self.switch = None
        if os.environ.pop("COUNTERSPELL_SWITCH", None):
            self.switch = __import__("counterspell_switch").Switch(self.text, self.path)
        # The host's own module must outlive the script's, which takes its name.
        sys.modules["counterspell_host"] = sys.modules["__main__"]
        if hasattr(gc, "freeze"):
            # Or a child's first collection would copy every page of the heap.
            gc.freeze()

    def run(self) -> int:
        """Runs it, shuts down as the interpreter would, and returns the status."""
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = self.path
        if self.tracer:
            self.tracer.begin(vars(main))
        if self.steering:
            self.steering.begin()
        if "numpy.random" in sys.modules:
            # Or every fork would draw the same numbers.
            sys.modules["numpy.random"].seed()
        status = 0
        try:
            code = self.switch.chosen_code() if self.switch else self.code
            exec(code, vars(main))  # noqa: S102
        except SystemExit as stop:
            if isinstance(stop.code, int):
                status = stop.code
            elif stop.code is not None:
                print(stop.code, file=sys.stderr)
                status = 1
        except BaseException:  # noqa: BLE001
            sys.excepthook(*sys.exc_info())
            status = 1
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        # A stream of the script's own making may need the script's globals.
        flush_streams()
        # Closes the files that the script left open.
        vars(main).clear()
        with contextlib.suppress(NameError):
            flush_streams()
        if self.tracer:
            self.tracer.end()
        if self.steering:
            self.steering.end()
        return status


if __name__ == "__main__":
    sys.exit(Script().run())
