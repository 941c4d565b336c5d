# program.sh, and a display of the test's own for the real window.
# shellcheck shell=bash
# shellcheck source=tests/support/program.sh
source "$(dirname "${BASH_SOURCE[0]}")/program.sh"

if [[ $(uname) == Darwin ]]; then
    echo "skipped: the window's tests need Xvfb"
    exit 77
fi

kabe_pid='' display_pid=''
trap 'kill $kabe_pid $display_pid 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
if [[ -z $KABE_DISPLAY ]]; then
    Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
    display_pid=$!
    eventually test -s "$scratch/display"
fi
DISPLAY=${KABE_DISPLAY:-:$(<"$scratch/display")}
export DISPLAY SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
# On a shared display, the pointer starts where a new one would have it.
[[ -z $KABE_DISPLAY ]] || xdotool mousemove 640 360
# The system's display libraries keep some memory to the end, and are unloaded before the report.
export ASAN_OPTIONS=detect_leaks=0

focus_window() {
    window=$(xdotool search --onlyvisible --name Kabe 2>/dev/null) &&
        xdotool windowfocus "$window" 2>/dev/null &&
        [[ $(xdotool getwindowfocus 2>/dev/null) == "$window" ]]
}

# open_window ARGUMENT...
open_window() {
    "$KABE" "$@" >"$scratch/out" 2>"$scratch/err" &
    kabe_pid=$!
    eventually focus_window
}

has_ended() {
    ! kill -0 "$kabe_pid" 2>/dev/null
}

# expect_end STATUS
expect_end() {
    local status=0
    eventually has_ended
    wait "$kabe_pid" || status=$?
    kabe_pid=
    [[ $status == "$1" ]] || fail "the window ended with status $status, not $1"
}

# close_window STATUS
close_window() {
    xdotool key ctrl+q
    expect_end "$1"
}

photograph() {
    import -silent -window "$window" "$1"
}

# pixel_is X Y RRGGBB, in the window's own pixels.
pixel_is() {
    [[ $(import -silent -window "$window" -crop "1x1+$1+$2" -depth 8 rgb:- | od -An -tx1 | tr -d ' \n') == "$3" ]]
}

# window_shows FILE: the whole window is this picture.
window_shows() {
    photograph "$scratch/window.ppm" && same_picture "$scratch/window.ppm" "$1"
}

title_has() {
    [[ $(xdotool getwindowname "$window") == *"$1"* ]]
}
