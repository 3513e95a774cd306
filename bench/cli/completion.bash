# Bash completion for mazemark. Every name comes from the program itself.
# shellcheck shell=bash

_mazemark() {
  local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
  local names='' listed=''
  if ((COMP_CWORD == 1)); then
    names="$("$program" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p') --help --version"
  elif [[ $option == --generator || $option == --solver ]]; then
    names=$("$program" list --names "${option#--}s")
    listed=${word%"${word##*,}"}
  elif [[ $word == -* ]]; then
    names="$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o '^  --[a-z-]*') --help"
  fi
  mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$names" -- "${word#"$listed"}")
}

complete -o default -F _mazemark mazemark
