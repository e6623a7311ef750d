#!/bin/sh
# The usual stress test, which leaves its counterexample in `input`: stress.sh GENERATOR REFERENCE SUBJECT
for seed in $(seq 1000000); do
    /usr/bin/python3 "$1" "$seed" >input
    $2 <input >expected
    timeout 2 sh -c "$3" <input >actual && diff -w expected actual >/dev/null || exit 1
done
