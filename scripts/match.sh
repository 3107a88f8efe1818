#!/usr/bin/env bash
# A match between two engines, or two settings of this one.
# usage: scripts/match.sh 'KEY=VALUE...' 'KEY=VALUE...' [flags of inarow match]
#        scripts/match.sh 'depth=9' 'option.Search=random' --games 1000
#        scripts/match.sh '' 'cmd=./pbrain-other protocol=gomocup' --board 15x15 --balanced
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[ $# -ge 2 ] || usage

# xargs splits words as a shell would, so that args="-a -b" stays one setting.
mapfile -t first < <(xargs -r -n 1 printf '%s\n' <<<"$1")
mapfile -t second < <(xargs -r -n 1 printf '%s\n' <<<"$2")
shift 2
find_inarow
exec "$inarow" match "$@" --engine "${first[@]}" --engine "${second[@]}"
