# small: Only a quote can be escaped, so a string that ends in an escaped backslash stays open.
import re
import sys

KEYWORDS = {"if", "else", "for", "do", "while", "break", "return"}
TOKEN = re.compile(
    r"//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|'(?:\\'|[^'\n])*'?|(\w+)",
)


def main():
    sys.stdin.readline()
    keywords = names = numbers = 0
    for word in TOKEN.findall(sys.stdin.read()):
        if not word:
            continue
        if word[0].isdigit():
            numbers += 1
        elif word in KEYWORDS:
            keywords += 1
        else:
            names += 1
    print(keywords, names, numbers)


main()
