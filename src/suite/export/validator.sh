#!/bin/sh
# The validator accepts with 0 or 42; Kattis wants 42 for a valid input and 43 for any other.
here=$(dirname "$0")
"$here/PROGRAM"
case $? in
    0 | 42) exit 42 ;;
    *) exit 43 ;;
esac
