#!/bin/sh
# An engine for the arena's tests. Usage: mock-engine.sh FAULT PID_FILE
# It notes its process id, shakes hands properly, and commits FAULT when asked for a move.
fault=$1
echo $$ >>"$2"
moves=0

while read -r command _; do
    case $fault:${command%"$(printf '\r')"} in
    mute:*) ;;
    *:ugi) echo ugiok ;;
    *:isready) echo readyok ;;
    crash:go) exit 3 ;;
    hang:go)
        sleep 600 &
        echo $! >>"$2"
        wait
        ;;
    orphan:go) exec sleep 600 ;;
    flood:go) exec yes "info string $(printf '%01000d' 0)" ;;
    endless-line:go) exec tr '\0' a </dev/zero ;;
    illegal:go) echo "bestmove z26" ;;
    nonsense:go) echo "bestmove" ;;
    slow:go) sleep 2 && echo "bestmove a1" ;;
    # A Gomocup engine that ignores ABOUT, and forgets the last game only on RESTART.
    bent:START) echo OK ;;
    bent:RESTART) moves=0 && echo OK ;;
    bent:BEGIN | bent:TURN | bent:DONE)
        printf 'thinking...\r\n%s,0\r\n' $((2 * moves))
        moves=$((moves + 1))
        ;;
    esac
done
