#!/usr/bin/env bash
# Installs the Python package in target/python, with the libraries that its tests drive, and runs those tests.
# usage: scripts/python-tests.sh [PYTEST-ARGUMENT...]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

make_venv python "$root/src/python/tests/requirements.txt"
# The tests search little, so the quickest build will do.
CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_TARGET_DIR=$root/target/python/cargo MATURIN_PEP517_ARGS='--profile dev' \
    "$root/target/python/bin/pip" install --quiet --disable-pip-version-check --force-reinstall "$root/src/python"
exec "$root/target/python/bin/pytest" --quiet -p no:cacheprovider "$root/src/python/tests" "$@"
