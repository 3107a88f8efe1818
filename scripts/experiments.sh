#!/usr/bin/env bash
# Runs the five experiments of docs/experiments.md, and writes their tables and charts.
# usage: scripts/experiments.sh [DIRECTORY]    (default: docs/experiments, whose files are replaced)
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[[ $# -le 1 && ${1:-} != -* ]] || usage

find_inarow
[ $# -eq 1 ] || set -- "$root/docs/experiments" --force
exec "$inarow" experiments --out "$@"
