# Shared by the scripts beside it: installing what is missing, and building.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { printf '%s\n' "$*" >&2; }

die() {
  say "$*"
  exit 2
}

# Prints one column of scripts/packages.txt for the given groups.
package_names() {
  local column=$1
  shift
  awk -v column="$column" -v groups=" $* " \
    '!/^#/ && NF && index(groups, " " $1 " ") && $column != "-" { print $column }' \
    "$root/scripts/packages.txt" | sort -u
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    die "Run this as root, then try again: $*"
  fi
}

apt_has() {
  # A Node that came from elsewhere serves as well as Debian's.
  case $1 in
    nodejs) command -v node >/dev/null ;;
    npm) command -v npm >/dev/null ;;
    *) grep -qxF "$1" <<<"$2" ;;
  esac
}

install_with_apt() {
  local installed name missing=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
  for name in $(package_names 2 "$@"); do
    apt_has "$name" "$installed" || missing+=("$name")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "Installing: ${missing[*]}"
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Takes the column, the command that finds a package, the one that installs it, and the groups.
name_missing() {
  local column=$1 query=$2 install=$3 name missing=()
  shift 3
  for name in $(package_names "$column" "$@"); do
    $query "$name" >/dev/null 2>&1 || missing+=("$name")
  done
  [ ${#missing[@]} -eq 0 ] || die "Install these first, then try again: sudo $install ${missing[*]}"
}

need_packages() {
  if command -v apt-get >/dev/null; then
    install_with_apt "$@"
  elif command -v dnf >/dev/null; then
    name_missing 3 "rpm -q --whatprovides" "dnf install" "$@"
  elif command -v pacman >/dev/null; then
    name_missing 4 "pacman -T" "pacman -S --needed" "$@"
  fi
}

need_modules() {
  local stamp="$root/$1/node_modules/.installed-from"
  cmp -s "$root/$1/package-lock.json" "$stamp" && return 0
  say "Installing the npm packages of $1"
  (cd "$root/$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
  cp "$root/$1/package-lock.json" "$stamp"
}

# The pinned Claude Code and the linters, and the packages whose types the linters read.
need_test_modules() {
  need_modules tests
  need_modules src/plugins/codework/host
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return 0
  say "$output"
  return 1
}

# Builds into _build/NAME and installs into _build/NAME/prefix. NAME is release, bench or test.
build() {
  local dir="$root/_build/$1" options=(-Dbuildtype=release)
  if [ "$1" = test ]; then
    options=(-Dbuildtype=debug -Dwerror=true "-Db_sanitize=address,undefined" -Db_lundef=false)
    if command -v mold >/dev/null; then options+=(-Dc_link_args=-fuse-ld=mold); fi
  fi
  if [ ! -f "$dir/build.ninja" ]; then
    say "Building ratchet in _build/$1"
    quietly meson setup "$dir" "$root" --prefix="$dir/prefix" -Dcodework=enabled "${options[@]}" "${@:2}"
  fi
  # A first build takes minutes, so a terminal gets ninja's line of progress.
  if [ -t 2 ]; then ninja -C "$dir" -k 0 >&2; else quietly ninja -C "$dir" -k 0 --quiet; fi &&
    quietly meson install -C "$dir" --no-rebuild --only-changed
}
