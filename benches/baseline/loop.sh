#!/bin/sh
# The usual stress test: loop.sh CASES PYTHON GENERATOR REFERENCE SUBJECT...
cases=$1 python=$2 generator=$3 reference=$4
shift 4
for _ in $(seq "$cases"); do
    "$python" "$generator" >input
    "$reference" <input >expected
    "$@" <input >actual
    diff expected actual || exit 1
done
