"""Gives a script with the edit that its input names. See `header` in switch.rs.

Each line of the list beside it has a mutant's number, the span that it replaces, and
the new text in hexadecimal. A number that is not listed leaves the script as it is.
"""

import os
import warnings
from types import CodeType


class Switch:
    def __init__(self, text: bytes, path: str) -> None:
        self.text, self.path = text, path
        self.edits = {}
        folder = os.path.dirname(__file__)
        with open(os.path.join(folder, "counterspell-edits")) as listing:
            for line in listing:
                number, start, end, new = line.split(" ")
                self.edits[int(number)] = int(start), int(end), bytes.fromhex(new)
        # Cases come mutant by mutant, so only the last is worth keeping.
        self.last: "dict[int, CodeType]" = {}  # noqa: UP037
        warnings.simplefilter("ignore", SyntaxWarning)

    def chosen_code(self) -> CodeType:
        number = int(os.read(0, 24).replace(b" ", b"0").replace(b"\t", b"1"), 2)
        if number not in self.last:
            start, end, new = self.edits.get(number, (0, 0, b""))
            text = self.text[:start] + new + self.text[end:]
            self.last = {number: compile(text, self.path, "exec")}
        return self.last[number]
