# shellcheck shell=bash
# Shared by the scripts in this folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Prints the comment at the top of the running script, and fails.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" >&2
    exit 2
}

fail() {
    echo "error: $1" >&2
    exit 1
}

# Sets $inarow to $INAROW if that is set, and otherwise to a fresh release build of this checkout.
find_inarow() {
    inarow=${INAROW:-}
    if [ -z "$inarow" ]; then
        cargo build --quiet --release --manifest-path "$root/Cargo.toml" --target-dir "$root/target"
        inarow=$root/target/release/inarow
    fi
}

# make_venv NAME REQUIREMENTS: installs those in the virtual environment target/NAME, unless it has them.
make_venv() {
    local venv=$root/target/$1
    if ! cmp -s "$2" "$venv/requirements.txt"; then
        echo "Installing ${2#"$root"/} in $venv" >&2
        python3 -m venv "$venv"
        "$venv/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir --no-compile --requirement "$2"
        cp "$2" "$venv/requirements.txt"
    fi
}

# Puts a python3 with PyTorch on the path: the one that is there if it has it, or else one in this checkout.
find_trainer() {
    local has='from importlib.util import find_spec; exit(not all(map(find_spec, ["torch", "safetensors", "numpy"])))'
    ! python3 -c "$has" || return 0
    make_venv trainer "$root/scripts/trainer/requirements.txt"
    PATH=$root/target/trainer/bin:$PATH
}
