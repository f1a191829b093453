#!/usr/bin/env bash
# Plays the Bevy game under Xvfb, and puts four of its screens into bevy_game.png.
# Needs Debian's xvfb, xauth, xdotool, imagemagick, mesa-vulkan-drivers, libxkbcommon-x11-0, libxcursor1 and libxi6.
set -euo pipefail
cd "$(dirname "$0")"
manifest=../../bevy-state-stack/Cargo.toml

if [ "${1:-}" != --play ]; then
    cargo build --manifest-path "$manifest" -p game --ignore-rust-version
    exec xvfb-run --auto-servernum --server-args='-screen 0 800x500x24' "./$(basename "$0")" --play
fi

shots=$(mktemp -d)
cargo run --quiet --manifest-path "$manifest" -p game --ignore-rust-version &
game=$!
trap 'kill "$game" 2> /dev/null || true; rm -rf "$shots"' EXIT

# Software rendering in a debug build is slow, and a state sees one key in a frame.
press() { for key; do xdotool key "$key"; sleep 1.5; done; }
shoot() { import -window root "$shots/$1.png"; }

xdotool windowfocus --sync "$(timeout 60 xdotool search --sync --onlyvisible --name 'Coin Heist')"
sleep 12
shoot 1
press Return
sleep "${PATROL_SECONDS:-1}"
shoot 2
press Escape o Right
shoot 3
press Escape q
shoot 4

# Give up, and quit from the title: the game must end by itself.
press y q y
timeout 20 tail --pid="$game" -f /dev/null
wait "$game"

montage "$shots"/[1-4].png -tile 2x2 -geometry 480x300+2+2 -background gray40 miff:- |
    convert - +dither -colors 64 -strip PNG8:bevy_game.png
