#!/usr/bin/env bash
# Runs the tests that need PyTorch, which `cargo test` leaves out. It installs PyTorch if need be.
# usage: scripts/trainer-tests.sh
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[ $# -eq 0 ] || usage

find_trainer
# Each fit imports PyTorch, which takes several times longer without its byte code.
unset PYTHONDONTWRITEBYTECODE
exec cargo test --manifest-path "$root/Cargo.toml" --test cli -- --ignored trainer::
