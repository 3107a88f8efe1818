#!/usr/bin/env bash
# Plays this engine against another Gomocup engine, with c-gomoku-cli as the referee.
# usage: scripts/strength.sh C_GOMOKU_CLI OPPONENT [freestyle15|freestyle20|standard|renju [GAMES [SECONDS]]]
# By default: freestyle15, 200 games, 0.2 seconds a move. Each opening is played with both colours, two games at a time.
# The engines' messages go to the file that MESSAGES names, if it is set.
# ODDS multiplies the opponent's time. CLOCK gives each engine so many seconds for a whole game too.
# THREADS gives this engine more threads than its opponent's one, and then games are played one at a time.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[ $# -ge 2 ] || usage

case ${3:-freestyle15} in
freestyle15) size=15 rule=0 openings=15 ;;
freestyle20) size=20 rule=0 openings=20 ;;
standard) size=15 rule=1 openings=15 ;;
renju) size=15 rule=4 openings=renju ;;
*) usage ;;
esac
threads=${THREADS:-1}
concurrency=2
[ "$threads" = 1 ] || concurrency=1
seconds=${5:-0.2}
time_control() {
    LC_ALL=C awk -v odds="$1" -v game="${CLOCK:-0}" -v move="$seconds" 'BEGIN { print game * odds "/" move * odds }'
}
find_inarow
# The referee can hang when an engine does.
timeout 4h "$1" -each maxmemory=70000000 \
    -engine name=inarow "cmd=$inarow" "thread=$threads" "tc=$(time_control 1)" \
    -engine name=opponent "cmd=$2" thread=1 "tc=$(time_control "${ODDS:-1}")" \
    -boardsize "$size" -rule "$rule" -openings "file=$root/tests/data/openings-$openings.txt" type=pos -repeat \
    -games "${4:-200}" -concurrency "$concurrency" ${MESSAGES:+-msg "$MESSAGES"}
