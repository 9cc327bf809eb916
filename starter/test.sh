#!/bin/sh
# The golden-replay test: each run in replays/ must still play out bit for bit, natively and in the
# build that ships. If you meant to change the rules, raise .rules and record them anew:
#
#     samerun record . --seed 1 --pilot expert -o replays/expert.srr
set -eu
cd -- "$(dirname -- "$0")"
samerun=${SAMERUN:-'samerun'}

"$samerun" build --quiet .
"$samerun" verify ./build/starter.so replays/*.srr
"$samerun" verify ./build/starter.wasm replays/*.srr
