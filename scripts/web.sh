#!/usr/bin/env bash
# Builds the page into FOLDER. With no folder, builds it and serves it on localhost, which needs Python 3.
# usage: [PORT=8000] [PROFILE=dev] scripts/web.sh [FOLDER]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[[ $# -le 1 && ${1-.} != -* && -n ${1-.} ]] || usage

target=wasm32-unknown-unknown
profile=${PROFILE:-release}
folder=${1:-$root/target/web/page}
if [ ! -e "$folder/inarow_bg.wasm" ]; then
    for file in "$root"/src/web/page/*.{html,css,js,svg} inarow.js; do
        taken=$folder/${file##*/}
        [[ ! -e $taken && ! -L $taken ]] || fail "$taken is not part of this page, and would be replaced: choose another folder"
    done
fi
command -v cargo >/dev/null || fail "Rust is missing: install it with rustup first"
[ $# -eq 1 ] || command -v python3 >/dev/null || fail "serving needs python3: install it, or give a folder and serve that"
[ -d "$(rustc --print target-libdir --target "$target")" ] || rustup target add "$target"
mkdir -p -- "$folder"

# The two builds run side by side, since the engine's ends with a long stretch on one core.
cargo build --quiet --locked --manifest-path "$root/src/web/bindgen/Cargo.toml" --target-dir "$root/target/web/bindgen" &
bindgen=$!
echo "Building the engine for WebAssembly; the first time takes a few minutes." >&2
# A search recurses once for each ply, and the usual stack of 1 MiB is too small for the largest boards.
cargo rustc --quiet --package inarow-web --profile "$profile" \
    --target "$target" --manifest-path "$root/Cargo.toml" --target-dir "$root/target" \
    --config "target.$target.rustflags = ['-Ctarget-feature=+simd128']" -- -Clink-arg=-zstack-size=8388608 -Cstrip=debuginfo
wait "$bindgen"

bound=$root/target/web/bound
"$root/target/web/bindgen/debug/bindgen" "$root/target/$target/${profile/#dev/debug}/inarow_web.wasm" "$bound"
# The module comes first, since it marks the folder as the page's even if the copy is cut short.
cp -- "$bound"/{inarow_bg.wasm,inarow.js} "$root"/src/web/page/*.{html,css,js,svg} "$folder"

if [ $# -eq 1 ]; then
    echo "The page is in $folder: any static host can serve it."
else
    exec python3 -u -m http.server --bind 127.0.0.1 --directory "$folder" "${PORT:-8000}"
fi
