#!/bin/bash
# found.sh FILE ARGUMENT...: the file parses completely, and the lines with FP64
# findings are those that end in "// found".
set -u
diff <(grep -n '// found$' "$1" | cut -d: -f1) <(
  floatclean check --strict '--checks=-*,fp64-*' "$@" | grep ': warning: ' | cut -d: -f2 | uniq
  [ "${PIPESTATUS[0]}" = 1 ] || echo "the exit status is not 1"
)
