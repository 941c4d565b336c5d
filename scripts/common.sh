# Shared by the scripts: installs what is missing, and builds.
# shellcheck shell=bash

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

# What Kabe needs, and its package for each package manager. A dash is for none.
needs='
for   look-for                 apt                    dnf                  pacman           brew
build cc                       gcc,libc6-dev          gcc                  gcc              -
build make                     make                   make                 make             -
build cmake                    cmake                  cmake                cmake            cmake
build lua5.4/lua.h,lua.h       liblua5.4-dev          lua-devel            lua              lua@5.4
build SDL2/SDL.h               libsdl2-dev            SDL2-devel           sdl2             sdl2
build png.h                    libpng-dev             libpng-devel         libpng           libpng
build expat.h                  libexpat1-dev          expat-devel          expat            expat
build gif_lib.h                libgif-dev             giflib-devel         giflib           giflib
build msgfmt                   gettext                gettext              gettext          gettext
build npm                      npm                    npm                  npm              node
build minizip/unzip.h          libminizip-dev         minizip-compat-devel minizip          minizip
test  cmocka.h                 libcmocka-dev          libcmocka-devel      cmocka           cmocka
test  pkg-config               pkg-config             pkgconf              pkgconf          pkgconf
test  python3                  python3                python3              python           python
test  file                     file                   file                 file             -
test  libretro-common/libretro.h,libretro.h retroarch-dev - - -
test  /usr/sbin/locale-gen     locales                -                    -                -
test  luacheck                 lua-check              lua-check            luacheck         luacheck
test  Xvfb                     xvfb                   xorg-x11-server-Xvfb xorg-server-xvfb -
test  xdotool                  xdotool                xdotool              xdotool          -
test  setxkbmap                x11-xkb-utils          setxkbmap            xorg-setxkbmap   -
test  import                   imagemagick            ImageMagick          imagemagick      imagemagick
sources dpkg-source            dpkg-dev               -                    -                -
web   emcc                     emscripten             emscripten           emscripten       emscripten
web   xz                       xz-utils               xz                   xz               xz
browser chromium               chromium               chromium             chromium         chromium
windows x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32 mingw64-gcc      mingw-w64-gcc    mingw-w64
windows convert                imagemagick            ImageMagick          imagemagick      imagemagick
libretro libretro-common/libretro.h,libretro.h retroarch-dev - - -
wine  wine                     wine,wine64            wine                 wine             -
retroarch retroarch            retroarch              retroarch            retroarch        -
ci    ninja                    ninja-build            ninja-build          ninja            ninja
ci    git                      git                    git                  git              git
ci    clang-format             clang-format           clang-tools-extra    clang            clang-format
ci    clang-tidy               clang-tidy             clang-tools-extra    clang            llvm
ci    flake8                   flake8                 python3-flake8       flake8           flake8
ci    shellcheck               shellcheck             ShellCheck           shellcheck       shellcheck
'

say() {
    printf '%s\n' "$*" >&2
}

# Whether there is a program, or one of a list of headers, of this name.
is_present() {
    [[ $1 == *.h ]] || { command -v "$1" >/dev/null; return; }
    local header folder
    for header in ${1//,/ }; do
        for folder in /usr/include /usr/local/include /opt/homebrew/include /usr/local/opt/lua@5.4/include \
            /opt/homebrew/opt/lua@5.4/include; do
            [[ -e $folder/$header ]] && return 0
        done
        cc -E -include "$header" -x c /dev/null >/dev/null 2>&1 && return 0
    done
    return 1
}

# missing_packages MANAGER PURPOSE...
missing_packages() {
    local manager=$1 purpose sign apt dnf pacman brew
    shift
    # shellcheck disable=SC2034 # read by name, through $manager
    while read -r purpose sign apt dnf pacman brew; do
        if [[ " $* " == *" $purpose "* && ${!manager} != - ]] && ! is_present "$sign"; then
            printf ' %s' "${!manager//,/ }"
        fi
    done <<<"${needs#$'\n'}"
}

install_with_apt() {
    local as_root=()
    if [[ $(id -u) != 0 ]]; then
        command -v sudo >/dev/null || { say "Ask an administrator to run: apt-get install $*"; exit 1; }
        as_root=(sudo)
    fi
    say "Installing with apt: $*"
    "${as_root[@]}" apt-get update -qq >&2 || say "The package lists could not be updated; trying the old ones."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "$@" >&2
}

# install_missing PURPOSE...
install_missing() {
    local packages
    if command -v apt-get >/dev/null; then
        read -ra packages <<<"$(missing_packages apt "$@")"
        [[ ${#packages[@]} == 0 ]] || install_with_apt "${packages[@]}"
        return
    fi
    local manager=dnf
    [[ $(uname) == Darwin ]] && manager=brew
    [[ -n $(missing_packages "$manager" "$@") ]] || return 0
    say "Kabe needs some packages. Install them with the line for your system, then run this again:"
    say "  sudo dnf install$(missing_packages dnf "$@")"
    say "  sudo pacman -S$(missing_packages pacman "$@")"
    say "  brew install$(missing_packages brew "$@")"
    exit 1
}

# The copy of the lock file says which packages are there.
install_npm_packages() {
    local lock=$root/web/package-lock.json installed=$root/web/node_modules/installed-lock.json
    cmp -s "$lock" "$installed" && return
    say "Installing with npm, in web/node_modules"
    (cd "$root/web" && npm ci --no-audit --no-fund --loglevel error >&2)
    cp "$lock" "$installed"
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# build FOLDER TARGET [CMAKE OPTION...]: silent unless it fails.
build() {
    local folder=$1 target=$2 log
    shift 2
    log=$(mktemp)
    if [[ ! -e $folder/CMakeCache.txt ]]; then
        say "Building Kabe in $folder ..."
        # Ninja keeps every core busy, where make waits at the end of each library.
        ! command -v ninja >/dev/null || set -- -G Ninja "$@"
    fi
    if ! { cmake -S "$root" -B "$folder" "$@" &&
        cmake --build "$folder" --target "$target" --parallel "$(cores)"; } >"$log" 2>&1; then
        cat "$log" >&2
        rm "$log"
        exit 1
    fi
    rm "$log"
}
