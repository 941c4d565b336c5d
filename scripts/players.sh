# Builds Kabe for other computers, and the players that `kabe export` puts a game into.
# shellcheck shell=bash
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

players=$root/build/players

# build_for_windows TARGET [CMAKE OPTION...]
build_for_windows() {
    install_missing build sources windows
    build "$root/build-windows" "$@" -DCMAKE_TOOLCHAIN_FILE="$root/cmake/WindowsToolchain.cmake"
}

# build_portable TARGET: for this system, with every library but SDL inside it.
build_portable() {
    install_missing build sources
    build "$root/build-portable" "$1" -DKABE_SOURCE_LIBRARIES=ON
}

build_windows_player() {
    build_for_windows player
    mkdir -p "$players"
    cp "$root/build-windows/player.exe" "$players/windows.exe"
}

build_linux_player() {
    [[ $(uname) == Linux ]] || { say "The player for Linux can be built only on Linux."; exit 1; }
    build_portable player
    mkdir -p "$players"
    cp "$root/build-portable/player" "$players/linux.bin"
}

build_all_players() {
    "$root/scripts/build-web"
    build_windows_player
    build_linux_player
}

# build_player_for WORD...: the player that `kabe export` needs for these arguments.
build_player_for() {
    local word
    for word; do
        case $(tr '[:upper:]' '[:lower:]' <<<"$word") in
        *.html | *.zip) "$root/scripts/build-web" player ;;
        *.exe) build_windows_player ;;
        *.bin) build_linux_player ;;
        esac
    done
}
