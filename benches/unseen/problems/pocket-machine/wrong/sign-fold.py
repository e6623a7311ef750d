# small: The sign is restored only above 32768, so a result of -32768 comes out positive.
import sys


def wrap(x):
    x &= 0xFFFF
    return x - 0x10000 if x > 0x8000 else x


BINARY = {
    "ADD": lambda a, b: [wrap(a + b)],
    "SUB": lambda a, b: [wrap(a - b)],
    "MUL": lambda a, b: [wrap(a * b)],
    "DIV": lambda a, b: [wrap(a // b) if b else 0],
    "SWAP": lambda a, b: [b, a],
}


def main():
    n = int(sys.stdin.readline())
    program = [sys.stdin.readline().split() for _ in range(n)]
    stack = []
    at = steps = 0
    while at < n and steps < 1000:
        line = program[at]
        at += 1
        steps += 1
        if line[0] == "PUSH":
            stack.append(int(line[1]))
            continue
        b = stack.pop() if stack else 0
        if line[0] in BINARY:
            a = stack.pop() if stack else 0
            stack += BINARY[line[0]](a, b)
        elif line[0] == "DUP":
            stack += [b, b]
        elif line[0] == "JNZ" and b:
            at = int(line[1]) - 1
    if at < n:
        print("LIMIT")
    else:
        print(len(stack), *stack)


main()
