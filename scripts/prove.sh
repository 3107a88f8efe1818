#!/usr/bin/env bash
# Proves a position in jobs, which GNU parallel runs, and then joins and verifies their certificates.
# usage: scripts/prove.sh DIRECTORY [flags of parallel] -- BOARD|POSITION [flags of inarow solve]
#        scripts/prove.sh pieces --jobs 2 -- 7x9x5 --nodes 2000000
# The certificate is DIRECTORY/whole.proof. Run it again to finish what is missing. For other hosts, add parallel's
# --sshlogin, set INAROW to a path that holds the program on every host, and give the position as text, not as a
# file; each job's file is brought back.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[[ $# -ge 3 && $1 != -* ]] || usage

directory=$1
shift
parallel_flags=()
while [ $# -gt 0 ] && [ "$1" != -- ]; do
    parallel_flags+=("$1")
    shift
done
[ $# -gt 1 ] || usage
shift
if [[ " ${parallel_flags[*]} " =~ \ (-S|--sshlogin|--slf) ]]; then
    parallel_flags+=(--return "$directory/{}.job")
fi

find_inarow
mkdir -p "$directory"
solve=("$inarow" solve "$@" --jobs "$directory")
previous=
while true; do
    waiting=$("${solve[@]}" --list)
    [ -n "$waiting" ] || break
    if [ "$waiting" = "$previous" ]; then
        echo "error: no job could be finished; run this again to go on" >&2
        exit 1
    fi
    # A job that is killed leaves no file, so it is on the next list.
    parallel --retries 3 --quote "${parallel_flags[@]}" "${solve[@]}" --only {} <<<"$waiting" || true
    previous=$waiting
done
# A certificate that was there when no job was left is this proof's own, from an earlier run.
[[ -z $previous && -e $directory/whole.proof ]] || "${solve[@]}" --proof "$directory/whole.proof"
"$inarow" verify "$directory/whole.proof"
