#!/bin/sh
# Fills the man page's @COMMANDS@ from the program's own help.   usage: make-man-page.sh RATCHET TEMPLATE
set -eu
sed '/^@COMMANDS@$/,$d' "$2"
# shellcheck disable=SC1112 # The curly quotes are what is replaced.
LC_ALL=C.UTF-8 "$1" --help | sed -E -n '
  s/-/\\-/g; s/’/'\''/g; s/[“”]/"/g; s/…/.../g
  /^[A-Z][A-Za-z ]*$/ { s/.*/.SH \U&/p; d }
  s/^  ([a-z]+( [a-z][a-z\\-]*)?) ?(([^ ]+ )*) +([^ ].*)$/.TP\n\\fB\1\\fR \3\n\5./p'
sed '1,/^@COMMANDS@$/d' "$2"
