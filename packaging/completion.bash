# shellcheck shell=bash
# Bash completion for proust. It reads the program's own --help, so it has no list to keep.

# The commands, one a line. A name may have two words.
_proust_commands() {
  "$1" --help 2>/dev/null | sed -nE 's/^  ([a-z][a-z0-9-]*( [a-z0-9-]+)?)  .*/\1/p'
}

# Adds those of the words in $2 that start with $1.
_proust_offer() {
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$2" -- "$1" | sort -u)
}

# Where nothing is offered, bash offers files.
_proust() {
  local program=${1/#\~\//$HOME/} word=$2 previous=$3 commands second help
  local before=("${COMP_WORDS[@]:1:COMP_CWORD-1}")
  COMPREPLY=()
  commands=$(_proust_commands "$program")
  [[ ${before[0]-} == help ]] && before=("${before[@]:1}")
  if ((${#before[@]} == 0)); then
    [[ $word == -* ]] && commands=$'--help\n--version'
    _proust_offer "$word" "$(cut -d ' ' -f 1 <<<"$commands")"
    return
  fi

  second=$(awk -v first="${before[0]}" '$1 == first { print $2 }' <<<"$commands")
  if [[ $second ]] && ((${#before[@]} == 1)); then
    _proust_offer "$word" "$second"
    return
  fi

  help=$("$program" "${before[0]}" ${second:+"${before[1]}"} --help 2>/dev/null)
  if [[ $word == -* ]]; then
    _proust_offer "$word" "$(sed -nE 's/^  (-h,)?(--[a-z0-9-]+).*/\2/p' <<<"$help")"
  elif [[ $previous == "${before[0]}" ]] && grep -qE '^  (SCENARIO|TASK)\b' <<<"$help"; then
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -f -- "$word")
    _proust_offer "$word" "$("$program" init --list)"
  fi
}

complete -o default -F _proust proust
