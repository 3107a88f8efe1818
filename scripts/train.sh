#!/usr/bin/env bash
# Learns weights in rounds: for each rule it plays, fits, plays a match, and adopts the new weights if they win it.
# usage: scripts/train.sh DIRECTORY [SEED [PERCENT]] [--from WEIGHTS] [--rounds N] [--rules 'RULE...'] [--nodes N]
#                         [--threads N] [--shards N [flags of parallel]]
# Run it again to go on after an interruption, or with more rounds. DIRECTORY/weights.bin is always the best so far.
# By default: seed 100, 100 percent of the usual games, from nothing, 10 rounds, all rules, 1500 nodes a move, all cores.
# --shards spreads the self-play as scripts/sharded.sh does.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

words=()
while [[ $# -gt 0 && $1 != -* ]]; do
    words+=("$1")
    shift
done
seed=${words[1]:-100} percent=${words[2]:-100} from='' rounds=10 rules='freestyle standard renju caro' nodes=1500 shards=()
threads=$(getconf _NPROCESSORS_ONLN)
while [ $# -gt 0 ]; do
    [ $# -ge 2 ] || usage
    case $1 in
    --from) from=$(realpath -e "$2") ;;
    --rounds) rounds=$2 ;;
    --rules) rules=$2 ;;
    --nodes) nodes=$2 ;;
    --threads) threads=$2 ;;
    --shards) shards=("${@:2}") && break ;;
    *) usage ;;
    esac
    shift 2
done
[[ ${#words[@]} =~ ^[123]$ && "$seed $percent $rounds $nodes $threads" =~ ^(0|[1-9][0-9]*)( [1-9][0-9]*){4}$ ]] || usage
[[ "$rules " =~ ^((freestyle|standard|renju|caro)\ )+$ ]] || usage

# The model that learns from them, the board, the rule, and the games of a round.
kinds=(
    'freestyle 15x15 freestyle 20000'
    'freestyle 20x20 freestyle 3000'
    'standard 15x15 standard 6000'
    'renju 15x15 renju 8000'
    'caro 15x15 caro 3000'
    'caro 15x15 caro-exact 3000'
)
# A fit takes the games of so many rounds.
window=8
gate_games=$((20 * percent))

find_inarow
find_trainer
INAROW=$(realpath -s "$(command -v "$inarow")")
export INAROW
mkdir -p "${words[0]}"
cd "${words[0]}"
shopt -s nullglob

copy() {
    cp "$1" "$2.$$"
    mv "$2.$$" "$2"
}

# Keeps weights.bin up to date. One that is no copy of this script's own files is somebody's work.
publish() {
    local own is_copy=''
    for own in start.safetensors round-*/*/new.safetensors; do
        ! cmp -s "$own" weights.bin || is_copy=yes
    done
    [[ $is_copy || ! -e weights.bin ]] || fail "weights.bin is not from this script: choose another directory"
    [ -z "$best" ] || copy "$best" weights.bin
}

play() {
    local index model board rule games flags
    for index in "${!kinds[@]}"; do
        read -r model board rule games <<<"${kinds[index]}"
        [ "$model" = "$1" ] || continue
        # Weights that know nothing gain from few games, so the first rounds are short.
        [[ -e start.safetensors || $round -gt 4 ]] || games=$((games >> (5 - round)))
        flags=(--board "$board" --rule "$rule" --nodes "$nodes" --games $(((games * percent + 99) / 100)))
        flags+=(--seed $((seed + 10 * (round - 1) + index)))
        if [ -n "$best" ]; then flags+=(--weights "$best"); else flags+=(--untrained); fi
        mkdir -p "$stage/$board-$rule"
        if [ ${#shards[@]} -gt 0 ]; then
            "$root/scripts/sharded.sh" "${shards[0]}" "$stage/$board-$rule" "${shards[@]:1}" -- train selfplay "${flags[@]}"
        else
            "$INAROW" train selfplay --resume --threads "$threads" --out "$stage/$board-$rule/games.jsonl" "${flags[@]}"
        fi
    done
}

fit() {
    local earlier files=() start=(--epochs 6)
    for ((earlier = round; earlier > 0 && earlier > round - window; earlier--)); do
        files+=("round-$earlier/$1"/*/*.jsonl)
    done
    [ -z "$best" ] || start=(--epochs 2 --from "$best")
    # Weights that know only this run's games have little to forget, and much to learn.
    [[ -z $best || -e start.safetensors ]] || start+=(--rate 0.0027)
    "$INAROW" train fit --out "$stage/new.safetensors" --seed "$seed" --threads "$threads" "${start[@]}" "${files[@]}"
}

# Both have one architecture, so equal nodes are fair, and do not mind a busy machine.
gate() {
    "$INAROW" match --board 15x15 --rule "$1" --balanced --seed $((seed + round)) --games "$gate_games" --sprt=-10,10 \
        --concurrency "$threads" --out "$stage/match.jsonl" --resume --json --each nodes=$((3 * nodes)) \
        --engine name=new "option.Weights=$stage/new.safetensors" --engine name=best "option.Weights=$best" |
        python3 -c 'import json, sys
match = json.load(sys.stdin)
print("adopted" if match["wins"] > match["losses"] else "rejected", "+{wins} ={draws} -{losses}".format(**match))'
}

if [[ -n $from && ! -e start.safetensors && ! -e round-1 ]]; then
    copy "$from" start.safetensors
fi
[ -z "$from" ] || cmp -s "$from" start.safetensors || fail "this run was not begun from $from"
best=''
[ ! -e start.safetensors ] || best=start.safetensors

# The verdicts are the only state: the best weights are the last that were adopted.
touch verdicts.txt
while read -r stage verdict _; do
    [ "$verdict" != adopted ] || best=$stage/new.safetensors
done <verdicts.txt
publish

for ((round = 1; round <= rounds; round++)); do
    for model in $rules; do
        stage=round-$round/$model
        ! grep -q "^$stage " verdicts.txt || continue
        if [ ! -e "$stage/new.safetensors" ]; then
            play "$model"
            fit "$model"
        fi
        verdict=adopted
        [ -z "$best" ] || verdict=$(gate "$model")
        echo "$stage $verdict" | tee -a verdicts.txt
        [[ $verdict != adopted* ]] || best=$stage/new.safetensors
        publish
    done
done
