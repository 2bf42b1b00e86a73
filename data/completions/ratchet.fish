function __ratchet_candidates
    set -l typed (commandline -ct)
    ratchet complete -- (commandline -opc)[2..] "$typed" 2>/dev/null
end

complete -c ratchet -f -n 'test (count (__ratchet_candidates)) -gt 0' -a '(__ratchet_candidates)'
