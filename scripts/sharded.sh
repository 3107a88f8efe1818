#!/usr/bin/env bash
# Splits a match, or self-play, into shards, and plays them with GNU parallel. The results of a match are merged.
# usage: scripts/sharded.sh SHARDS DIRECTORY [flags of parallel] -- [flags of inarow match]
#        scripts/sharded.sh 4 results --jobs 2 -- --engine depth=2 --engine depth=4 --games 400
#        scripts/sharded.sh 4 games --jobs 2 -- train selfplay --weights round-3.bin --games 100000
# Run it again to finish what is missing. --json and --sprt apply to the merged games; the test is made after
# every 100 games for each shard. For other hosts, add parallel's --sshlogin and set INAROW to a path that holds
# the program on every host; the openings or weights and each shard's file are sent there, and the games brought back.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[[ $# -ge 3 && $1 =~ ^[1-9][0-9]*$ ]] || usage

shards=$1
directory=$2
shift 2
parallel_flags=()
while [ $# -gt 0 ] && [ "$1" != -- ]; do
    parallel_flags+=("$1")
    shift
done
[ $# -gt 1 ] || usage
shift

# Each kind of run has one flag that names a file which the hosts need.
command=(match) file_flag=--openings copy=shard-openings.txt games=100
if [ "$1 ${2:-}" = 'train selfplay' ]; then
    command=(train selfplay) file_flag=--weights copy=shard-weights.bin games=1000
    shift 2
fi

flags=() json=() sprt=() file=''
while [ $# -gt 0 ]; do
    case $1 in
    --sprt=* | "$file_flag"=* | --games=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
    --sprt | "$file_flag" | --games) [ $# -ge 2 ] || usage ;;
    esac
    case $1 in
    --json) json=(--json) ;;
    --sprt) sprt=(--sprt "$2") && shift ;;
    "$file_flag") file=$2 && shift ;;
    --games) games=$2 && shift ;;
    *) flags+=("$1") ;;
    esac
    shift
done
[[ $games =~ ^[1-9][0-9]{0,9}$ ]] || usage
[[ ${command[0]} == match || $((${#json[@]} + ${#sprt[@]})) -eq 0 ]] || usage

find_inarow
mkdir -p "$directory"
if [[ " ${parallel_flags[*]} " =~ \ (-S|--sshlogin|--slf) ]]; then
    parallel_flags+=(--transferfile '{2}' --return '{2}')
    if [ -n "$file" ]; then
        # Beside the shards, it has a path that the hosts can write to.
        [ "$file" -ef "$directory/$copy" ] || cp -- "$file" "$directory/$copy"
        file=$directory/$copy
        parallel_flags+=(--basefile "$file")
    fi
fi
[ -z "$file" ] || flags+=("$file_flag" "$file")

files=()
mapfile -t numbers < <(seq "$shards")
for shard in "${numbers[@]}"; do
    files+=("$directory/shard-$shard-of-$shards.jsonl")
done
touch "${files[@]}"

is_decided() {
    [[ ${#sprt[@]} -gt 0 && $("$inarow" report "${files[@]}" --json "${sprt[@]}" 2>/dev/null) == *'"verdict":"H'* ]]
}

batch=$((${#sprt[@]} ? 100 * shards : games))
played=0
while [ "$played" -lt "$games" ] && ! is_decided; do
    played=$((played + batch < games ? played + batch : games))
    parallel --retries 3 --quote "${parallel_flags[@]}" "$inarow" "${command[@]}" --shard "{1}/$shards" --out '{2}' --resume \
        --games "$played" "${flags[@]}" ::: "${numbers[@]}" :::+ "${files[@]}" >/dev/null
    # Wrong bounds, or a third engine, should not have to wait for the last game.
    [ ${#sprt[@]} -eq 0 ] || refusal=$("$inarow" report "${files[@]}" "${sprt[@]}" 2>&1) || {
        echo "$refusal" >&2
        exit 1
    }
done
if [ "${command[0]}" = match ]; then
    "$inarow" report "${files[@]}" "${json[@]}" "${sprt[@]}"
else
    printf '%s\n' "${files[@]}"
fi
