#!/usr/bin/env bash
# The packaged core, $KABE_CORE, in RetroArch itself.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

KABE=$KABE_LINUX
check test -z "$(objdump -p "$KABE_CORE" | grep NEEDED | grep -vE ' (lib(c|m|dl)\.so|ld-linux)')"
check test -z "$(nm -D "$KABE_CORE" | grep -E ' U (sigaction|signal|setitimer|SDL_)| T ' | grep -v ' retro_')"
check grep -q '^======== Lua ' "${KABE_CORE%.so}.licences.txt"

export HOME=$scratch XDG_CONFIG_HOME=$scratch/config TMPDIR=$scratch
mkdir saves info
cp "${KABE_CORE%.so}.info" info

# start_retroarch CART 'SETTINGS' [OPTION...]
start_retroarch() {
    cat >settings.cfg <<END
video_driver = "sdl2"
input_driver = "sdl2"
audio_enable = "false"
menu_driver = "rgui"
ui_companion_start_on_boot = "false"
suspend_screensaver_enable = "false"
gamemode_enable = "false"
pause_nonactive = "false"
video_gpu_screenshot = "false"
config_save_on_exit = "false"
builtin_imageviewer_enable = "false"
libretro_directory = "$(dirname "$KABE_CORE")"
libretro_info_path = "$PWD/info"
savefile_directory = "$PWD/saves"
savestate_directory = "$PWD/saves"
$2
END
    retroarch --verbose --config settings.cfg -L "$KABE_CORE" "${@:3}" "$1" >"$scratch/err" 2>&1 &
    kabe_pid=$!
}

# last_frame CART 'SETTINGS' PICTURE
last_frame() {
    start_retroarch "$1" "$2" --max-frames=60 --max-frames-ss --max-frames-ss-path="$PWD/$3"
    expect_end 0
}

counts() {
    sed -n 's/.*count \([0-9]*\)$/\1/p' "$scratch/err"
}

focus_retroarch() {
    window=$(xdotool search --onlyvisible --name 'RetroArch' 2>/dev/null) && xdotool windowfocus "$window"
}

# A picture cart shows what the desktop shows.
expect_status 0 convert "$project/carts/maze.p8" maze.p8.png
expect_status 0 run maze.p8.png --headless --frames 30 --screenshot desktop.png
last_frame maze.p8.png '' core.png
check same_picture desktop.png core.png

cat >count.lua <<'END'
cartdata("count")
n = 0
function _update60()
  n += 1
  printh("count " .. n)
  if btn(4) then dset(0, 7) printh("pressed") end
end
function _draw() cls() print(n, 8, 8, 7) end
END

# Run-ahead shows a later frame, and prints each one once.
expect_status 0 run count.lua --headless --frames 62 --screenshot desktop.png
for second in false true; do
    last_frame count.lua "run_ahead_enabled = \"true\"
run_ahead_frames = \"2\"
run_ahead_secondary_instance = \"$second\"" core.png
    check same_picture desktop.png core.png
    check test "$(counts)" == "$(seq 60)"
done

has_counted_back() {
    counts | awk '$1 < last - 0 { back++ } { last = $1 } END { exit back < 10 }'
}

# Z is the RetroPad's bottom button, and R rewinds.
start_retroarch count.lua 'rewind_enable = "true"'
eventually focus_retroarch
eventually told 'count 60'
xdotool keydown z
eventually told pressed
xdotool keyup z
eventually test -s saves/kabe/cartdata/count.txt
xdotool keydown r
eventually has_counted_back
xdotool keyup r
