#!/usr/bin/env bash
# Learns the weights from nothing, by rounds of self-play and fitting. Run it again to go on after an interruption.
# usage: scripts/train.sh DIRECTORY [SEED [PERCENT]]
# SEED defaults to 100. PERCENT scales the number of games; the embedded weights took the default, 100.
# The result is DIRECTORY/weights.bin: try it with option Weights, and embed it by copying it to src/eval/.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[[ $# -ge 1 && $1 != -* && ${2:-0}${3:-0} =~ ^[0-9]+$ ]] || usage

seed=${2:-100}
percent=${3:-100}
threads=$(getconf _NPROCESSORS_ONLN)
find_inarow
inarow=$(realpath "$(command -v "$inarow")")
mkdir -p "$1"
cd "$1"

# play NUMBER GAMES NODES [flags]
play() {
    "$inarow" train selfplay --resume --threads "$threads" --out "games-$1.jsonl" --seed $((seed + $1)) \
        --games $((($2 * percent + 99) / 100)) --nodes "$3" "${@:4}"
}

# fit WEIGHTS EPOCHS NUMBER...
fit() {
    local numbers=("${@:3}")
    local files=("${numbers[@]/#/games-}")
    [ -e "$1" ] || "$inarow" train fit --out "$1" --epochs "$2" "${files[@]/%/.jsonl}"
}

play 0 2000 1000
fit round-0.bin 12 0
play 1 3000 1000 --weights round-0.bin
fit round-1.bin 9 0 1
play 2 8000 1500 --weights round-1.bin
fit round-2.bin 9 1 2
play 3 12000 2500 --weights round-2.bin
fit round-3.bin 9 2 3
play 4 7000 2500 --weights round-3.bin
play 5 7000 2500 --weights round-3.bin
play 101 4000 2000 --weights round-3.bin --rule standard
play 201 5000 2000 --weights round-3.bin --rule renju
fit weights.bin 9 2 3 4 5 101 201
