#!/bin/sh
# status.sh N COMMAND...: succeeds only if the command exits with status N.
expected=$1
shift
"$@"
actual=$?
[ "$actual" = "$expected" ] && exit 0
echo "expected exit status $expected, got $actual" >&2
exit 1
