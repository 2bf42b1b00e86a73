#!/usr/bin/env bash
# Makes a Flatpak runtime and SDK, test.standin.Platform and test.standin.Sdk, out of this Debian
# system's packages, and installs them for the user.    usage: stand-in-runtime.sh SCRATCH_FOLDER
set -euo pipefail
# shellcheck source=scripts/lib.sh
. "$(dirname "$0")/../../scripts/lib.sh"
cd "$1"

# The installed packages that these need, themselves included.
closure() {
  apt-cache depends --recurse --installed --no-recommends --no-suggests --no-conflicts \
    --no-breaks --no-replaces --no-enhances "$@" | grep '^[a-z]' | grep -v ':' | sort -u
}

make_runtime() {
  local name=test.standin.$1 tree=$1/usr
  shift
  mkdir -p "$tree" "$tree/../files"
  closure "$@" | { xargs dpkg -L 2>/dev/null || true; } | grep -E '^/(usr/|s?bin/|lib|etc/fonts)' |
    grep -vE '^/usr/share/(doc|man|locale)/|^/lib[0-9]*$' | sort -u |
    tar -cP --no-recursion --ignore-failed-read -T - 2>/dev/null |
    tar -x -C "$tree" --transform='flags=rh;s,^/*\(usr/\)\?,,' 2>/dev/null
  touch "$tree/etc/ld.so.conf"
  ln -sf ../sbin/ldconfig "$tree/bin/ldconfig"
  ln -sf gcc "$tree/bin/cc"
  ln -sf ../libexec/flatpak-xdg-utils/flatpak-spawn "$tree/bin/flatpak-spawn"
  find "$tree/lib64" -type l -lname '/lib/*' -execdir sh -c 'ln -sf "..$(readlink "$1")" "$1"' - {} \; 2>/dev/null || true
  cp /usr/lib/*/gdk-pixbuf-2.0/*/loaders.cache "$tree"/lib/*/gdk-pixbuf-2.0/*/
  mkdir -p "$tree/share/mime"
  cp /usr/share/mime/mime.cache "$tree/share/mime"
  glib-compile-schemas "$tree/share/glib-2.0/schemas" 2>/dev/null
  if [ "$name" = test.standin.Sdk ]; then
    # In place of the SDK extension that brings Node and npm.
    install -D "$(command -v node)" "$tree/lib/sdk/node24/bin/node"
    cp -rL "$(dirname "$(readlink -f "$(command -v npm)")")/.." "$tree/lib/sdk/node24/npm"
    ln -s ../npm/bin/npm-cli.js "$tree/lib/sdk/node24/bin/npm"
  fi
  chmod -R ug-s "$tree"
  printf '[Runtime]\nname=%s\nruntime=test.standin.Platform/%s/1\nsdk=test.standin.Sdk/%s/1\n' \
    "$name" "$(flatpak --default-arch)" "$(flatpak --default-arch)" >"$tree/../metadata"
  flatpak build-export --runtime --disable-fsync repo "$tree/.." 1
}

# The libraries that the manifest would build as modules come from Debian here too. There is no git
# and no Node, as in the real runtime.
mapfile -t for_building < <(package_names 2 build | grep -vx git)
mapfile -t libraries < <(closure "${for_building[@]}" | grep '^lib' | grep -vE -- '-(dev|dev-bin|bin|perl|utils)$|^lib(perl|python|gprofng|binutils|ctf|[atl]san|ubsan|cc1)')
base=(bash dash coreutils sed grep findutils libc-bin flatpak-xdg-utils fonts-cantarell fonts-dejavu-core
  xkb-data adwaita-icon-theme librsvg2-common glib-networking "${libraries[@]}")

ostree init --mode=bare-user-only --repo=repo
ostree config --repo=repo set core.min-free-space-percent 0
make_runtime Platform "${base[@]}"
# libsoup needs this one under a virtual name, which the closure does not follow.
make_runtime Sdk "${base[@]}" "${for_building[@]}" libsysprof-4-dev
flatpak --user remote-add --no-gpg-verify stand-in "file://$PWD/repo"
flatpak --user install --noninteractive stand-in test.standin.Platform test.standin.Sdk
