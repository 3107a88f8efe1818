#!/usr/bin/env bash
# Builds what a person without Rust needs into FOLDER, which must be new or empty. It publishes nothing.
# usage: [PROFILE=dev] scripts/release.sh FOLDER [wheel] [source] [linux] [windows] [page]
# With no part named it builds all five, on Linux. Windows needs Debian's gcc-mingw-w64-x86-64 or its like.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[[ $# -ge 1 && $1 != -* && -n $1 ]] || usage

parts=("${@:2}")
[ ${#parts[@]} -gt 0 ] || parts=(wheel source linux windows page)
for part in "${parts[@]}"; do
    [[ $part =~ ^(wheel|source|linux|windows|page)$ ]] || usage
    [ "$part" != windows ] || command -v x86_64-w64-mingw32-gcc >/dev/null || fail "mingw-w64 is missing"
done
mkdir -p -- "$1"
folder=$(cd -- "$1" && pwd)
[ -z "$(ls -A "$folder")" ] || fail "$folder is not empty: choose another folder"
profile=${PROFILE:-release}
name=inarow-$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$root"

maturin() {
    make_venv release-tools "$root/scripts/release-requirements.txt"
    PATH=$root/target/release-tools/bin:$PATH command maturin "$@" --manifest-path src/python/Cargo.toml --out "$folder"
}

# programs TARGET NAME SUFFIX: gathers the two programs, which need no library but the system's own, and the manual.
programs() {
    [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1"
    cargo build --quiet --locked --bins --profile "$profile" --target "$1" --target-dir target \
        --config "target.$1.rustflags = ['-Ctarget-feature=+crt-static']" --config "profile.$profile.strip = true"
    mkdir "$work/$2"
    cp -r "target/$1/${profile/#dev/debug}"/{inarow,pbrain-inarow}"$3" README.md protocol.md docs "$work/$2"
}

for part in "${parts[@]}"; do
    echo "Building the $part package" >&2
    case $part in
    # Zig links against an old C library, so that the wheel installs on older systems than this.
    wheel) maturin build --profile "${profile/#release/python}" --zig --compatibility manylinux_2_28 ;;
    source) maturin sdist ;;
    linux)
        programs "$(uname -m)-unknown-linux-gnu" "$name-linux-$(uname -m)" ''
        tar --create --gzip --file "$folder/$name-linux-$(uname -m).tar.gz" --directory "$work" "$name-linux-$(uname -m)"
        ;;
    windows)
        programs x86_64-pc-windows-gnu "$name-windows-x86_64" .exe
        python3 -m zipfile --create "$folder/$name-windows-x86_64.zip" "$work/$name-windows-x86_64"
        ;;
    page)
        scripts/web.sh "$work/$name-page" >/dev/null
        python3 -m zipfile --create "$folder/$name-page.zip" "$work/$name-page"
        ;;
    esac
done
cd "$folder"
sha256sum -- * | tee "$work/SHA256SUMS"
mv "$work/SHA256SUMS" .
