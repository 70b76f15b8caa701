# Bash completion for petalscope. It asks the program for its commands, options, modes and knobs.
# shellcheck shell=bash

_petalscope_words() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$1" -- "$current")
}

_petalscope_paths() {
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$1" -- "${current//\\/}")
}

# The names of the lesson's modes (each is followed by "available") or knobs (by "default").
_petalscope_names() {
    "$program" list ${lesson:+"$lesson"} --device cpu --format json 2>/dev/null |
        grep -o "\"name\": \"[^\"]*\", \"$1\"" | cut -d'"' -f4
}

_petalscope_panels() {
    "$program" list ${lesson:+"$lesson"} --device cpu --format json 2>/dev/null |
        sed 's/.*"panels": \[\([^]]*\)\].*/\1/' | tr -d '",'
}

_petalscope_choices() {
    "$program" list ${lesson:+"$lesson"} --device cpu --format json 2>/dev/null |
        grep -o "\"name\": \"$1\", \"default\": [^,]*, \"allowed\": \"[^\"]*" |
        sed 's/.*"//; /^a /d; s/,\| or / /g'
}

_petalscope() {
    local program=${COMP_WORDS[0]/#\~/$HOME} current=${COMP_WORDS[COMP_CWORD]} at=$((COMP_CWORD - 1))
    local help lessons tours commands word command='' lesson=''
    COMPREPLY=()
    help=$("$program" --help 2>/dev/null) || return
    lessons=$(sed -n 's/^Lessons: //p' <<<"$help" | tr -d ,)
    tours=$(sed -n 's/^Tours: //p' <<<"$help" | tr -d ,)
    commands=$(sed -n 's/^  petalscope \([a-z]\+\) .*/\1/p' <<<"$help" | tr '\n' ' ')
    for word in "${COMP_WORDS[@]:1:at}"; do
        [[ " $commands" == *" $word "* ]] && command=${command:-$word}
        [[ " $lessons " == *" $word "* ]] && lesson=${lesson:-$word}
    done
    [[ $command == bench ]] || lesson=${lesson:-flowers}

    # Bash makes a word of the = in --mode=cpu and in --set kind=specks.
    if [[ $current == = ]]; then current=''; elif [[ ${COMP_WORDS[at]} == = ]]; then at=$((at - 1)); fi
    case ${COMP_WORDS[at]} in
    --mode) _petalscope_words "$(_petalscope_names available)" ;;
    --panel) _petalscope_words "$(_petalscope_panels)" ;;
    --set)
        compopt -o nospace 2>/dev/null
        _petalscope_words "$(_petalscope_names default | sed 's/$/=/')"
        ;;
    --device) _petalscope_words 'auto cpu 0' ;;
    --format) _petalscope_words 'table json csv' ;;
    --theme) _petalscope_words 'dark light' ;;
    --size) _petalscope_words '1024x768 1280x720 1920x1080 3840x2160' ;;
    --db | --inbox | --out) _petalscope_paths -d ;;
    --record | --trace | --output | -o) _petalscope_paths -f ;;
    --model) _petalscope_words none && _petalscope_paths -f ;;
    --replay | --against) _petalscope_words builtin && _petalscope_paths -f ;;
    --tour) _petalscope_words "$tours" && _petalscope_paths -f ;;
    --keys) ;;
    *)
        if [[ $at -gt 1 && ${COMP_WORDS[at - 1]} == --set && ${COMP_WORDS[at + 1]} == = ]]; then
            _petalscope_words "$(_petalscope_choices "${COMP_WORDS[at]}")"
        elif [[ $current == -* ]]; then
            _petalscope_words "$(sed -n 's/^  \(-., \)\?\(--[a-z]\+\) .*/\2/p' <<<"$help")"
        else
            case $command in
            '') _petalscope_words "$commands $lessons" ;;
            classify | try | check | trace) _petalscope_paths -f ;;
            new) _petalscope_words "$(sed -n 's/^Exercises: //p' <<<"$help" | tr -d ,)" ;;
            slides) _petalscope_words "$tours" && _petalscope_paths -f ;;
            bench | shot | list) _petalscope_words "$lessons" ;;
            esac
        fi
        ;;
    esac
}

complete -F _petalscope petalscope
