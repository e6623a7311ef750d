"""Makes a script note the blocks that run and the whole numbers that it compares.

See trace.rs for the format. Run by itself, this prints the lines of each site.
"""

import ast
import os
import struct
import sys
from array import array
from collections import Counter

MOST_HITS, MOST_COMPARISONS = 1 << 16, 1 << 14
OPERATORS = {
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=",
}  # fmt: skip
COMPARE = """
def _counterspell_{name}(site, left, right):
    if type(left) is int is type(right):
        note((site, left, right))
    return left {operator} right
"""


def call(name: str, site: int, *operands: ast.expr) -> ast.Call:
    function = ast.Name(f"_counterspell_{name}", ast.Load())
    return ast.Call(function, [ast.Constant(site), *operands], [])


def must_come_first(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


class Instrumenter(ast.NodeTransformer):
    def __init__(self) -> None:
        # The lines of each site.
        self.sites: "list[list[int]]" = []  # noqa: UP037

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        for field in ("body", "orelse", "finalbody"):
            statements = getattr(node, field, None)
            if isinstance(statements, list):
                setattr(node, field, self.with_hits(statements))
        return node

    def with_hits(self, statements: "list[ast.stmt]") -> "list[ast.stmt]":
        """A block starts at the first statement, and after each that can branch."""
        traced: "list[ast.stmt]" = []  # noqa: UP037
        starts_block = True
        for statement in statements:
            if not must_come_first(statement):
                if starts_block:
                    hit = ast.Expr(call("hit", len(self.sites)))
                    traced.append(ast.copy_location(hit, statement))
                    self.sites.append([])
                self.sites[-1].append(statement.lineno)
                is_compound = hasattr(statement, "body") or hasattr(statement, "cases")
                starts_block = is_compound and not hasattr(statement, "name")
            traced.append(statement)
        return traced

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        operator = type(node.ops[0])
        if len(node.ops) > 1 or operator not in OPERATORS:
            return node
        self.sites.append([node.lineno])
        operands = node.left, node.comparators[0]
        compare = call(operator.__name__, len(self.sites) - 1, *operands)
        return ast.copy_location(compare, node)


class Tracer:
    def __init__(self, tree: ast.AST, trace_file: int) -> None:
        ast.fix_missing_locations(Instrumenter().visit(tree))
        self.trace_file = trace_file
        self.hits: "list[int]" = []  # noqa: UP037
        self.comparisons: "list[int]" = []  # noqa: UP037
        self.hooks: "dict[str, object]" = {"_counterspell_hit": self.hits.append}  # noqa: UP037
        for operator, sign in OPERATORS.items():
            source = COMPARE.format(name=operator.__name__, operator=sign)
            exec(source, {"note": self.comparisons.extend}, self.hooks)  # noqa: S102

    def begin(self, script_globals: "dict[str, object]") -> None:
        script_globals.update(self.hooks)
        if "random" in sys.modules:
            # A script that draws random numbers must still give the same trace.
            sys.modules["random"].seed(0)

    def end(self) -> None:
        compared = self.comparisons[: 3 * MOST_COMPARISONS]
        try:
            comparisons = array("q", compared)
        except OverflowError:
            largest = (1 << 63) - 1
            comparisons = array("q", [max(-largest, min(n, largest)) for n in compared])
        counts = array("I")
        if len(self.hits) > MOST_HITS:
            for site_and_count in Counter(self.hits).items():
                counts.extend(site_and_count)
        parts = array("I", self.hits[:MOST_HITS]), array("I"), comparisons, counts
        lengths = struct.pack("4I", *[len(part) * part.itemsize for part in parts])
        os.write(self.trace_file, lengths + b"".join(map(array.tobytes, parts)))
        self.hits.clear()
        self.comparisons.clear()


if __name__ == "__main__":
    instrumenter = Instrumenter()
    with open(sys.argv[1], "rb") as script:
        instrumenter.visit(ast.parse(script.read()))
    with open(sys.argv[2], "w") as listing:
        for lines in instrumenter.sites:
            print(*lines, file=listing)
