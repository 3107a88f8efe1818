# shellcheck shell=bash
# Shared by the scripts in this folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Prints the comment at the top of the running script, and fails.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" >&2
    exit 2
}

# Sets $inarow to $INAROW if that is set, and otherwise to a fresh release build of this checkout.
find_inarow() {
    inarow=${INAROW:-}
    if [ -z "$inarow" ]; then
        cargo build --quiet --release --manifest-path "$root/Cargo.toml" --target-dir "$root/target"
        inarow=$root/target/release/inarow
    fi
}
