#!/usr/bin/env bash
# Splits one match into shards, plays them with GNU parallel, and merges the results.
# usage: scripts/sharded.sh SHARDS DIRECTORY [flags of parallel] -- [flags of inarow match]
#        scripts/sharded.sh 4 results --jobs 2 -- --engine depth=2 --engine depth=4 --games 400
# Run it again to finish what is missing. For other hosts, add parallel's --sshlogin and set INAROW
# to a path that holds the program on every host; each shard's file is sent there and brought back.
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
if [[ " ${parallel_flags[*]} " =~ \ (-S|--sshlogin|--slf) ]]; then
    parallel_flags+=(--transferfile '{2}' --return '{2}')
fi

find_inarow
mkdir -p "$directory"
files=()
mapfile -t numbers < <(seq "$shards")
for shard in "${numbers[@]}"; do
    files+=("$directory/shard-$shard-of-$shards.jsonl")
done
touch "${files[@]}"
parallel --retries 3 --quote "${parallel_flags[@]}" "$inarow" match --shard "{1}/$shards" --out '{2}' --resume "$@" \
    ::: "${numbers[@]}" :::+ "${files[@]}" >/dev/null
# A shard with no games to play leaves no file.
"$inarow" report "$directory"/shard-*-of-"$shards".jsonl
