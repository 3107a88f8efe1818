#!/usr/bin/env bash
# Runs the tests that take minutes each, of which `cargo test` has short forms. docs/design.md says when.
# usage: scripts/long-tests.sh [PART OF A TEST'S NAME]
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[[ $# -le 1 && ${1:-} != -* ]] || usage

exec cargo test --release --manifest-path "$root/Cargo.toml" --lib --test cli -- --ignored --skip trainer:: --nocapture "$@"
