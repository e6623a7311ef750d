LIMIT = 1000


def calculate(op: str, a: int, b: int) -> int:
    exact = {"ADD": a + b, "SUB": a - b, "MUL": a * b, "DIV": a // b if b else 0}[op]
    return (exact + 32768) % 65536 - 32768


def main() -> None:
    program = [input().split() for _ in range(int(input()))]
    stack: list[int] = []

    def pop() -> int:
        return stack.pop() if stack else 0

    at = 0
    for _ in range(LIMIT):
        op, *args = program[at]
        at += 1
        if op == "PUSH":
            stack.append(int(args[0]))
        elif op == "JNZ":
            if pop() != 0:
                at = int(args[0]) - 1
        elif op == "DROP":
            pop()
        elif op == "DUP":
            a = pop()
            stack.extend([a, a])
        else:
            b = pop()
            a = pop()
            stack.extend([b, a] if op == "SWAP" else [calculate(op, a, b)])
        if at == len(program):
            print(len(stack), *stack)
            return
    print("LIMIT")


main()
