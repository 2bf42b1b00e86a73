name: ratchet
description: Refuses a change that is over the size budget. Check out with fetch-depth 0 first.
branding:
  icon: trending-down
  color: blue
inputs:
  base:
    description: The commit whose budget is trusted. Empty on a push.
    default: ${{ github.event.pull_request.base.sha }}
  directory:
    description: The folder that holds .ratchet.json, or one below it.
    default: .
  accept-grants:
    description: Set to false to accept no grant that is new since the base.
    default: "true"
runs:
  using: composite
  steps:
    - name: Build ratchet
      shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/github/install.sh"'
    - name: Check the size budget
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        DIRECTORY: ${{ inputs.directory }}
        ACCEPT_GRANTS: ${{ inputs.accept-grants }}
      run: |
        flags=(--uncached)
        [ -z "$BASE" ] || flags+=("--base=$BASE")
        [ "$ACCEPT_GRANTS" != false ] || flags+=(--no-grants)
        "$RUNNER_TEMP/ratchet/bin/ratchet" -C "$DIRECTORY" check "${flags[@]}"
