#!/usr/bin/env bash
# Plays this engine against another Gomocup engine, with c-gomoku-cli as the referee.
# usage: scripts/strength.sh C_GOMOKU_CLI OPPONENT [freestyle15|freestyle20|standard|renju [GAMES [SECONDS]]]
# By default: freestyle15, 200 games, 0.2 seconds a move. Each opening is played with both colours, two games at a time.
# The last line gives this engine's score, with a 95% interval, and counts the games lost by time, a crash or an illegal move.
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
openings=$root/tests/data/openings-$openings.txt
games=$(mktemp)
trap 'rm -f "$games"' EXIT
# The referee can hang when an engine does.
timeout 4h "$1" -each maxmemory=70000000 \
    -engine name=inarow "cmd=$inarow" "thread=$threads" "tc=$(time_control 1)" \
    -engine name=opponent "cmd=$2" thread=1 "tc=$(time_control "${ODDS:-1}")" \
    -boardsize "$size" -rule "$rule" -openings "file=$openings" type=pos -repeat \
    -games "${4:-200}" -concurrency "$concurrency" -sgf "$games" ${MESSAGES:+-msg "$MESSAGES"}

# The games of one opening are alike, so the interval takes them together as one sample.
LC_ALL=C awk -v openings="$(grep -c . "$openings")" '
    match($0, /GN\[[0-9]+/) {
        opening = int((substr($0, RSTART + 3, RLENGTH - 3) - 1) / 2) % openings
        points = /RE\[0/ ? 0.5 : (/RE\[B/ == /PB\[inarow/)
        samples += !played[opening]++
        won[opening] += points
        total += points
        games++
        forfeits += /forfeit|crash|illegal/
    }
    END {
        for (opening in played) squares += (won[opening] - played[opening] * total / games) ^ 2
        printf "%.1f%%", 100 * total / games
        if (samples > 1) printf " ± %.1f", 196 * sqrt(squares * samples / (samples - 1)) / games
        printf ", openings %d, forfeits %d\n", samples, forfeits
    }' "$games"
