#!/bin/sh
# Kattis calls `run input answer feedback_dir < output` and wants 42 or 43.
# The checker takes `input output answer`, and exits 0 (right), 1 or 2 (wrong), or otherwise if it is at fault.
here=$(dirname "$0")
output="$3/output.tmp"
cat >"$output"
"$here/PROGRAM" "$1" "$output" "$2" >"$3/judgemessage.txt" 2>&1 </dev/null
status=$?
rm -f "$output"
case $status in
    0) exit 42 ;;
    1 | 2) exit 43 ;;
    *) exit 1 ;;
esac
