#!/usr/bin/env bash
# Plays the tracker in tmux, and writes what it shows to tracker.png.
# Needs tmux, xterm, xvfb-run, xdotool, ImageMagick and the font DejaVu Sans Mono.
set -euo pipefail
cd "$(dirname "$0")"
example=$PWD/../../examples/tracker
scratch=$(mktemp -d)
tmux() { command tmux -u -f /dev/null -S "$scratch/tmux" "$@"; }
trap 'tmux kill-server; rm -rf "$scratch"' EXIT

cargo build --manifest-path "$example/Cargo.toml" --target-dir "$example/target"
cp "$example/sample.json" "$scratch"
tmux new-session -d -x 72 -y 19 "$example/target/debug/tracker" --issue 12 "$scratch/sample.json"
tmux set-option status off
sleep 1
tmux send-keys e Tab Enter
tmux send-keys -l 'Only with the fast clock.'
tmux send-keys Escape

LC_ALL=C.UTF-8 xvfb-run --auto-servernum bash -c '
    xterm -fa "DejaVu Sans Mono" -fs 11 -bg "#1c1c24" -fg "#dcdce4" -b 8 -bw 0 -geometry 72x19+0+0 \
        -e tmux -u -S "$1" attach &
    sleep 3
    import -window "$(xdotool search --class xterm)" -strip +dither -colors 64 tracker.png
    kill $!
' - "$scratch/tmux"
