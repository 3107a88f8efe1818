#!/usr/bin/env bash
# Builds for Windows, and plays a Gomocup dialogue and a short match under Wine, the layer that runs Windows programs.
# usage: [PROFILE=dev] scripts/windows.sh
# Needs `rustup target add x86_64-pc-windows-gnu`, and Debian's gcc-mingw-w64-x86-64, wine and wine64 or their like.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[ $# -eq 0 ] || usage

target=x86_64-pc-windows-gnu
profile=${PROFILE:-release}
for tool in x86_64-w64-mingw32-gcc wine wineserver; do
    command -v "$tool" >/dev/null || fail "$tool is missing: install mingw-w64 and Wine"
done
cargo build --quiet --bins --profile "$profile" --target "$target" \
    --manifest-path "$root/Cargo.toml" --target-dir "$root/target"
built=$root/target/$target/${profile/#dev/debug}

work=$(mktemp -d)
export WINEPREFIX=$work/prefix WINEDEBUG=-all
trap 'wineserver --wait; rm -rf "$work"' EXIT
cd "$work"
mkdir bot
cp "$built/inarow.exe" .
cp "$built/pbrain-inarow.exe" bot

# Rust takes random numbers from this library, which Windows has and Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -o bcryptprimitives.dll -x c - -ladvapi32 <<'SOURCE'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }
SOURCE
cp bcryptprimitives.dll bot
wine wineboot --init >/dev/null 2>&1

echo "A Gomocup dialogue, in which 7,7 makes five:"
coproc timeout 120 wine bot/pbrain-inarow.exe
brain=$COPROC_PID
# ask PATTERN LINE...
ask() {
    local reply
    printf '%s\r\n' "${@:2}" >&"${COPROC[1]}"
    while read -r reply <&"${COPROC[0]}"; do
        reply=${reply%$'\r'}
        [[ $reply != MESSAGE* ]] || continue
        echo "  ${*:2} -> $reply"
        [[ $reply =~ ^$1$ ]] || fail "expected $1"
        return
    done
    fail "no answer to ${*:2}"
}
ask OK 'START 15'
ask '[0-9]+,[0-9]+' 'INFO timeout_turn 200' BEGIN
ask '[0-9]+,[0-9]+' 'TURN 0,0'
ask OK RESTART
ask 7,7 BOARD 3,7,1 2,7,2 4,7,1 0,0,2 5,7,1 0,2,2 6,7,1 0,4,2 DONE
printf 'END\r\n' >&"${COPROC[1]}"
wait "$brain" || fail "the engine did not end well"

echo "A match between the two dialects, played in two runs:"
for games in 1 4; do
    timeout 600 wine inarow.exe match --board 15x15 --balanced --games "$games" --each nodes=1000 \
        --engine name=ugi --engine name=gomocup 'cmd=bot\pbrain-inarow.exe' dir=bot protocol=gomocup \
        --out games.jsonl --resume </dev/null | cat >summary
done
cat summary
result=$(wine inarow.exe report games.jsonl --json </dev/null)
[[ $result == *'"games":4'* && $result != *'"forfeits":{"'* ]] || fail "expected four games and no forfeit: $result"
echo "Passed under $(wine --version 2>/dev/null)."
