#!/usr/bin/env bash
# Tests whether the working tree plays better than a git revision, and stops when that is clear.
# usage: scripts/sprt.sh REVISION [flags of inarow match]
# By default: 15x15, balanced openings, 50 ms a move, H0 0 Elo against H1 20. Your flags override these.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[ $# -ge 1 ] || usage

commit=$(git -C "$root" rev-parse --verify --short "$1^{commit}")
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git -C "$root" archive "$commit" | tar --extract --touch --directory "$work"
cargo build --quiet --release --bin inarow --manifest-path "$work/Cargo.toml" --target-dir "$root/target/sprt"
find_inarow
# Copies, so that a build during the match does not change the players.
cp "$root/target/sprt/release/inarow" "$work/base"
cp "$inarow" "$work/new"

openings=(--balanced)
[[ " $* " != *" --openings"* ]] || openings=()
limit=(--movetime 50)
[[ " $* " != *" --tc"* ]] || limit=()
"$work/new" match --board 15x15 "${openings[@]}" "${limit[@]}" --games 20000 --sprt 0,20 "$@" \
    --engine name=working-tree --engine "name=$commit" "cmd=$work/base"
