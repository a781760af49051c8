#!/bin/bash
# Usage: sysroot.sh ARCHITECTURE FOLDER PACKAGE...
# Unpacks Debian's packages of another architecture into the folder. apt keeps its lists in a
# temporary folder for this, so the machine's own packages and architectures stay as they are.
set -euo pipefail

architecture=$1 root=$(realpath -m "$2")
shift 2
[[ $(cat "$root/packages" 2>/dev/null) != "$*" ]] || exit 0

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists,archives}/partial "$work/parts" "$root"
touch "$work/status"
# The machine's settings, without its hooks, which would clean or rebuild its own caches.
{
    apt-config dump 'Acquire' | grep -v '^Acquire::IndexTargets\|^Acquire ' || true
    echo "Dir::Etc::parts \"$work/parts\"; Dir::State::lists \"$work/lists\";"
    echo "Dir::State::status \"$work/status\"; Dir::Cache \"$work\";"
    echo "APT::Architecture \"$architecture\"; APT::Architectures { \"$architecture\"; };"
    echo "APT::Sandbox::User \"$(id -un)\"; Debug::NoLocking \"true\";"
} >"$work/apt.conf"
export APT_CONFIG=$work/apt.conf

# One unreachable source fails the update, yet the others may have all that is needed.
apt-get update -qq || true
apt-get install -y -qq --download-only --no-install-recommends "$@"
for package in "$work"/archives/*.deb; do
    dpkg-deb --extract "$package" "$root"
done
# Absolute links would lead out of the folder.
find "$root" -type l -lname '/*' | while read -r link; do
    target=$(readlink "$link")
    [[ $target == "$root"/* ]] || ln -sfn "$root$target" "$link"
done
echo "$*" >"$root/packages"
