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

# Puts a python3 with PyTorch on the path: the one that is there if it has it, or else one in this checkout.
find_trainer() {
    local has='from importlib.util import find_spec; exit(not all(map(find_spec, ["torch", "safetensors", "numpy"])))'
    ! python3 -c "$has" || return 0
    local venv=$root/target/trainer pins=$root/scripts/trainer/requirements.txt
    if ! cmp -s "$pins" "$venv/requirements.txt"; then
        echo "Installing PyTorch, which takes 6 GB, in $venv" >&2
        python3 -m venv "$venv"
        "$venv/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir --no-compile --requirement "$pins"
        cp "$pins" "$venv"
    fi
    PATH=$venv/bin:$PATH
}
