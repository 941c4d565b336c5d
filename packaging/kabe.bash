# Completion of kabe's commands, options, games and calls, for bash.
# shellcheck shell=bash

_kabe_games() {
    "$1" demos 2>/dev/null | cut -d' ' -f1
}

_kabe() {
    local word=$2 previous=$3 command=${COMP_WORDS[1]} words='' files=true
    local options='--headless --frames --seed --date --input --record --screenshot --gif --wav
                   --scale --profile --timeout --allow'
    case $command in
    studio) options=--course ;;
    new) options=--from ;;
    convert) options='--compression --allow' ;;
    export) options='--title --id --with --allow' ;;
    learn) options='--lesson --headless --hint --hand-in --check --csv --course --new --verify --give-out --answers' ;;
    check | edit) options=--allow ;;
    help) options='--reference --definitions --luacheck' ;;
    demos | language) options='' ;;
    esac
    if [[ $word == -* ]]; then
        words="$options --help" files=false
    elif [[ $command == language ]] && ((COMP_CWORD > 1)); then
        words='en es ja ko auto' files=false
    elif ((COMP_CWORD == 1)); then
        words="run studio new edit check convert export learn help demos language $(_kabe_games "$1")"
    else
        case $previous in
        --from) words=$(_kabe_games "$1") files=false ;;
        --compression) words='new old none' files=false ;;
        --title | --id | --frames | --seed | --date | --scale | --timeout) files=false ;;
        help) words=$("$1" help 2>/dev/null | grep '^  ') files=false ;;
        run | edit | convert | export) words=$(_kabe_games "$1") ;;
        esac
    fi
    COMPREPLY=()
    local match
    while IFS= read -r match; do
        COMPREPLY+=("$match")
    done < <(compgen -W "$words" -- "$word"; if $files; then compgen -f -- "$word"; fi)
}

complete -o filenames -F _kabe kabe
