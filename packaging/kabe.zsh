#compdef kabe

local -a commands=(run studio new edit check convert export learn help demos language)
local -a games=(${${(f)"$(kabe demos 2>/dev/null)"}%% *})
local allow='*--allow[let the cart read this folder too]:folder:_directories'
local cart='{_alternative "games:bundled game:($games)" "files:cart:_files"}'

if (( CURRENT == 2 )); then
    _alternative "commands:command:($commands)" "games:bundled game:($games)" 'files:cart:_files'
    return
fi
local command=$words[2]
if (( $commands[(Ie)$command] )); then
    shift words
    (( CURRENT-- ))
fi
case $command in
studio) _arguments '--course[hold these lessons in place of the usual ones]:folder:_directories' ':page:_files' ;;
new) _arguments "--from[start from a bundled game]:game:($games)" ':name:_directories' ;;
convert) _arguments $allow '--compression[how to pack the code]:compression:(new old none)' "*:cart:$cart" ;;
export)
    _arguments $allow '--title[the title of the game]:title' '--id[the name of its saved data]:id' \
        '*--with[add this file too]:file:_files' ":cart:$cart" ':output:_files'
    ;;
check | edit) _arguments $allow "*:cart:$cart" ;;
learn) _arguments '--check[mark these files and folders]' --csv --headless --hint --new --verify --give-out \
    --answers '--lesson:number:' '--hand-in:name:' '--course:folder:_directories' '*:file:_files' ;;
help) compadd -- --reference --definitions --luacheck ${=${(M)${(f)"$(kabe help)"}:#  *}} ;;
demos) ;;
language) compadd en es ja ko auto ;;
*)
    _arguments $allow \
        '--headless[no window and no sound device]' \
        '--frames[stop after this many frames]:frames' \
        '--seed[the seed of rnd()]:seed' \
        '--date[the date that stat() gives]:date:(now)' \
        '--input[play this input]:file:_files' \
        '--record[write the input]:file:_files' \
        '--screenshot[write the last frame]:file:_files' \
        '--gif[write every frame]:file:_files' \
        '--wav[write the sound]:file:_files' \
        '--scale[enlarge the picture]:factor' \
        '--profile[print the time that each function took]' \
        '--timeout[how long one frame may take]:seconds' \
        ":cart:$cart"
    ;;
esac
