#!/bin/sh
# From an empty folder to a verified score, with nothing but the `samerun` that is in PATH.
set -eu

samerun new mygame
samerun build mygame
samerun check mygame
samerun board add daily mygame/build/mygame.wasm --timing off --db scores.db

mkfifo ready
samerun serve --db scores.db --port 0 --json >ready 2>serve.log &
server=$!
trap 'kill $server' EXIT
exec 3<ready
read -r greeting <&3
url=$(echo "$greeting" | grep -o 'http://[^"]*')

seed=$(samerun submit "$url" daily --name Ada)
samerun record mygame --seed "$seed" --pilot expert -o run.srr
samerun submit "$url" daily run.srr --name Ada --wait-seconds 600
