#!/usr/bin/env bash
# Builds the command alone into $RUNNER_TEMP/ratchet, on a Debian or Ubuntu runner.
set -euo pipefail

prefix=$RUNNER_TEMP/ratchet
[ ! -x "$prefix/bin/ratchet" ] || exit 0
if ! command -v meson >/dev/null || ! pkg-config --exists json-glib-1.0; then
  as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends \
    gcc libc6-dev meson pkg-config gettext libjson-glib-dev
fi
meson setup "$prefix-build" "$(dirname "$0")/../.." --prefix="$prefix" \
  -Dbuildtype=release -Dengine=false -Dwindow=false
meson install -C "$prefix-build" --quiet
