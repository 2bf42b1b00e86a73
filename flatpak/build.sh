#!/usr/bin/env bash
# Builds the Flatpak and installs it for this user. Arguments go to flatpak-builder.
set -euo pipefail
cd "$(dirname "$0")/.."

# The build has no network, so the packages that the lockfile pins travel with the source.
(cd src/plugins/codework/host && npm ci --ignore-scripts --no-audit --no-fund)
flatpak-builder --user --install --force-clean --state-dir=_build/flatpak-state "$@" \
  _build/flatpak-app flatpak/app.ratchet.Ratchet.json
