#!/bin/bash
# Usage: unshare -rm cramp.sh FOLDER size|nr_inodes ROOM COMMAND...
# Runs the command while the folder is on a disk with room for only so many more pages, or files.
set -eu
folder=$1 resource=$2 room=$3 here=$PWD
shift 3

exec 9<"$folder"
mount -t tmpfs -o nr_inodes=10000 tmpfs "$folder"
cp -a /dev/fd/9/. "$folder"
read -r page pages free_pages files free_files < <(stat -f -c '%S %b %f %c %d' "$folder")
case $resource in
size) limit=$(((pages - free_pages + room) * page)) ;;
nr_inodes) limit=$((files - free_files + room)) ;;
esac
mount --options-mode ignore -o "remount,$resource=$limit" "$folder"

cd "$here"
"$@" 9<&-
rm -r /dev/fd/9/*
cp -a "$folder/." /dev/fd/9/
