#!/bin/bash
# Usage: apart.sh COMMAND...
# Runs the command as root, through sudo if need be, in a mount namespace where whatever it writes
# to /usr, /etc or /var is thrown away when it ends. It can so install packages, and leave none.
set -euo pipefail

if [[ $1 != --inside ]]; then
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    layers=$(mktemp -d)
    trap 'rmdir "$layers"' EXIT
    "${as_root[@]}" unshare --mount --propagation private "$0" --inside "$layers" "$@"
    exit
fi

layers=$2
mount -t tmpfs judge-apart "$layers"
for folder in /usr /etc /var; do
    mkdir -p "$layers$folder"/{upper,work}
    mount -t overlay judge-apart "$folder" \
        -o "lowerdir=$folder,upperdir=$layers$folder/upper,workdir=$layers$folder/work"
done
exec "${@:3}"
