#!/bin/sh
# Stands in for c-gomoku-cli as scripts/strength.sh calls it. It prints its arguments, and records $GAMES as played.
set -eu
echo "$@"
while [ "$1" != -sgf ]; do shift; done
printf '%s' "$GAMES" >"$2"
