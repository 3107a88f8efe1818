#!/bin/sh
# An engine for the arena's tests. Usage: mock-engine.sh HABIT PID_FILE
# It notes its process id, and what it hears in PID_FILE.heard. But for its HABIT, it shakes hands properly and
# plays the first free cell of 3x3, sure that X will win.
habit=$1
echo $$ >>"$2"
moves=0
played=

if [ "$habit" = homebound ] && [ ! -f settings.cfg ]; then
    printf 'no \033[31msettings.cfg here\n' >&2
    exit 1
fi
if [ "$habit" = mute-after-crash ]; then
    if [ "$(wc -l <"$2")" -gt 1 ]; then habit=mute; else habit=crash; fi
fi

answer() {
    set --
    for cell in a1 b1 c1 a2 b2 c2 a3 b3 c3; do
        case $played in *"$cell"*) ;; *) set -- "$@" "$cell" ;; esac
    done
    echo "info depth 1 score cp $(($# % 2 * 1800 - 900))"
    if [ "$habit" = misguessing ]; then echo "bestmove $1 ponder c3"; else echo "bestmove $1 ponder $2"; fi
}

while read -r command rest; do
    echo "$command $rest" >>"$2.heard"
    case $habit:${command%"$(printf '\r')"} in
    mute:*) ;;
    optionless:ugi) echo ugiok ;;
    *:ugi) printf 'option name Ponder type check default false\nugiok\n' ;;
    *:isready) echo readyok ;;
    *:position) played=$rest ;;
    crash:go) echo "my own bug" >&2 && exit 3 ;;
    # The first time, it stops the referee, and would forfeit the game.
    pausing:go)
        [ "$(grep -c ^go "$2.heard")" = 1 ] || { answer && continue; }
        kill -STOP $PPID
        until [ -e "$2.stopped" ]; do sleep 0.01; done
        echo "bestmove z26"
        ;;
    hang:go)
        sleep 600 &
        echo $! >>"$2"
        wait
        ;;
    orphan:go) echo $$ >>"$2" && exec sleep 600 ;;
    flood:go) exec yes "info string $(printf '%01000d' 0)" ;;
    endless-line:go) exec tr '\0' a </dev/zero ;;
    illegal:go) echo "bestmove z26" ;;
    nonsense:go) echo "bestmove" ;;
    slow:go) sleep 600 ;;
    *:go) case $rest in ponder*) ;; *) answer ;; esac ;;
    *:ponderhit) answer ;;
    *:stop) echo "bestmove z26" ;;
    # Gomocup brains. They ignore ABOUT, and forget the last game only on RESTART.
    suggesting:START | suggesting:RESTART) moves=0 && printf 'OK\r' ;;
    *:START) echo OK ;;
    *:RESTART) moves=0 && echo OK ;;
    *:PLAY) printf '%s' "$rest" ;;
    *:BEGIN | *:TURN | *:DONE)
        case $habit:$moves in
        clueless:* | forgetful:1) echo "UNKNOWN what" ;;
        suggesting:*) printf 'MESSAGE caf\351\rSUGGEST %s,0\r' $((2 * moves)) ;;
        *) printf 'thinking...\r\n%s,0\r\n' $((2 * moves)) ;;
        esac
        moves=$((moves + 1))
        ;;
    esac
done
