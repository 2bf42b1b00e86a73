# shellcheck shell=bash
_ratchet() {
  mapfile -t COMPREPLY < <(ratchet complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f1)
}
complete -o default -F _ratchet ratchet
