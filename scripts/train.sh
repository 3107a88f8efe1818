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

# fit WEIGHTS EPOCHS 'NUMBER...' [flags]
fit() {
    local numbers
    read -ra numbers <<<"$3"
    local files=("${numbers[@]/#/games-}")
    [ -e "$1" ] || "$inarow" train fit --out "$1" --epochs "$2" "${@:4}" "${files[@]/%/.jsonl}"
}

play 0 2000 400 --untrained
fit round-0.bin 6 0
play 1 3000 400 --weights round-0.bin
fit round-1.bin 5 '0 1'
play 2 5000 500 --weights round-1.bin
fit round-2.bin 4 '1 2'
play 3 10000 600 --weights round-2.bin
fit round-3.bin 4 '2 3'
play 4 19000 600 --weights round-3.bin
play 5 4000 600 --weights round-3.bin --board 20x20
fit round-4.bin 4 '3 4 5'

play 100 3000 600 --weights round-3.bin --rule renju
fit renju.bin 3 100 --from round-4.bin
play 101 8000 600 --weights renju.bin --rule renju
play 200 6000 600 --weights round-4.bin --rule standard
play 300 4000 600 --weights round-4.bin --rule caro
fit round-5.bin 3 '100 101 200 300' --from round-4.bin

play 6 10000 600 --weights round-5.bin
fit round-6.bin 2 '4 5 6' --from round-5.bin
play 7 20000 600 --weights round-6.bin
fit round-7.bin 2 '5 6 7' --from round-6.bin
play 8 30000 600 --weights round-7.bin
play 9 3000 600 --weights round-7.bin --board 20x20
fit round-8.bin 2 '6 7 8 9' --from round-7.bin
play 10 36500 600 --weights round-8.bin
fit round-9.bin 2 '7 8 9 10 101 200 300' --from round-8.bin --spread

play 102 3000 600 --weights round-9.bin --rule renju
play 201 4000 600 --weights round-8.bin --rule standard
play 301 2500 600 --weights round-9.bin --rule caro
fit round-10.bin 2 '101 102 200 201 300 301' --from round-9.bin

# A fit whose file exists is skipped, so the result has a name of its own: the schedule may grow.
for round in round-*.bin; do
    ! cmp -s "$round" weights.bin || rm weights.bin
done
[ ! -e weights.bin ] || {
    echo "error: weights.bin is not from this script, and was left alone: the result is round-10.bin" >&2
    exit 1
}
cp round-10.bin weights.bin
