# shellcheck shell=bash
# Bash completion for islesim, islesim-view and islesim-bench. Commands, workloads and options come
# from the program's own --help.

# Prints the words that an option takes, if it takes one of a few.
_islesim_choices() {
    case $1 in
    --algo) echo astar weighted dijkstra bfs dfs regions borders table roadmap navmesh anyangle ;;
    --byte-order) echo little big ;;
    --camera) echo third first front follow free top ;;
    --kind) echo level waymarkers regions navmesh path brain tracks visits deaths sightings \
        population trajectory phases sweep bench ;;
    --overlay) echo collision cells regions waymarkers navmesh paths sight sound scent ghosts \
        steering detail phases ;;
    --quality) echo low high auto ;;
    --simd) echo auto scalar sse2 avx2 avx512 neon ;;
    esac
}

# _islesim_offer WORD COMPGEN_ARGUMENT...
_islesim_offer() {
    local match
    [[ $2 == -W ]] || compopt -o filenames 2>/dev/null
    while IFS= read -r match; do COMPREPLY+=("$match"); done < <(compgen "${@:2}" -- "$1")
}

_islesim() {
    local program=("${1/#\~\//$HOME/}") word=$2 before=$3
    # Bash splits --name=value into three words.
    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word != = ]] || word=
    COMPREPLY=()
    if [[ ${1##*/} == islesim ]] && ((COMP_CWORD > 1)) && [[ ${COMP_WORDS[1]} != help ]]; then
        program+=("${COMP_WORDS[1]}")
    fi

    local line usage='' names=() options=() value='' row='^  ([^ ]+)( ([^ ]+))? '
    while IFS= read -r line; do
        [[ $line != Usage:* ]] || usage=$line
        [[ $line =~ $row ]] || continue
        if [[ $line == '  --'* ]]; then
            options+=("${BASH_REMATCH[1]}")
            [[ ${BASH_REMATCH[1]} != "$before" ]] || value=${BASH_REMATCH[3]}
        else
            names+=("${BASH_REMATCH[1]}")
        fi
    done < <("${program[@]}" --help 2>/dev/null)
    [[ $usage != *' COMMAND '* ]] || options=(--help --version)

    case $value in
    F | F.* | *FILE) _islesim_offer "$word" -f ;;
    DIR) _islesim_offer "$word" -d ;;
    ?*) _islesim_offer "$word" -W "$(_islesim_choices "$before")" ;;
    *)
        if [[ $word == -* ]]; then
            _islesim_offer "$word" -W "${options[*]}"
        elif ((${#names[@]} > 0)); then
            _islesim_offer "$word" -W "${names[*]}"
        elif [[ $usage == *' DIR '* ]]; then
            _islesim_offer "$word" -d
        else
            _islesim_offer "$word" -f
        fi
        ;;
    esac
}

complete -F _islesim islesim islesim-view islesim-bench
