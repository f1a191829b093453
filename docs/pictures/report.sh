#!/usr/bin/env bash
# Draws the explorer's report on a small game as report.png. Needs Graphviz.
set -euo pipefail
cd "$(dirname "$0")"
cargo run --quiet -p state-stack-test --example report | dot -Tpng > report.png
