set -l games '(kabe demos | string replace -r " +" \t)'
set -l running 'not __fish_seen_subcommand_from studio new edit check convert export learn help demos language'

complete -c kabe -n __fish_use_subcommand -a "run studio new edit check convert export learn help demos language $games"
complete -c kabe -n '__fish_seen_subcommand_from run edit convert export' -a $games
complete -c kabe -n '__fish_seen_subcommand_from studio' -l course -r -d 'Hold these lessons in place of the usual ones'
complete -c kabe -n '__fish_seen_subcommand_from new' -l from -x -a $games -d 'Start from a bundled game'
complete -c kabe -n '__fish_seen_subcommand_from convert' -l compression -x -a 'new old none'
complete -c kabe -n '__fish_seen_subcommand_from export' -l title -x -d 'The title of the game'
complete -c kabe -n '__fish_seen_subcommand_from export' -l id -x -d 'The name of its saved data'
complete -c kabe -n '__fish_seen_subcommand_from export' -l with -r -d 'Add this file too'
complete -c kabe -n '__fish_seen_subcommand_from learn' -l check -d 'Mark these files and folders'
complete -c kabe -n '__fish_seen_subcommand_from learn' -l lesson -l headless -l hint -l hand-in -l csv
complete -c kabe -n '__fish_seen_subcommand_from learn' -l course -l new -l verify -l give-out -l answers
complete -c kabe -n '__fish_seen_subcommand_from help' -f -a '(kabe help | string match "  *" | string split -n " ")'
complete -c kabe -n '__fish_seen_subcommand_from language' -f -a 'en es ja ko auto'
complete -c kabe -l allow -r -d 'Let the cart read this folder too'
complete -c kabe -n $running -l headless -d 'No window and no sound device'
complete -c kabe -n $running -l frames -x -d 'Stop after this many frames'
complete -c kabe -n $running -l seed -x -d 'The seed of rnd()'
complete -c kabe -n $running -l date -x -a now -d 'The date that stat() gives'
complete -c kabe -n $running -l input -r -d 'Play this input'
complete -c kabe -n $running -l record -r -d 'Write the input'
complete -c kabe -n $running -l screenshot -r -d 'Write the last frame'
complete -c kabe -n $running -l gif -r -d 'Write every frame'
complete -c kabe -n $running -l wav -r -d 'Write the sound'
complete -c kabe -n $running -l scale -x -d 'Enlarge the picture'
complete -c kabe -n $running -l profile -d 'Print the time that each function took'
complete -c kabe -n $running -l timeout -x -d 'How long one frame may take'
