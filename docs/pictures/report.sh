#!/usr/bin/env bash
# Explores the tracker, and writes the top of the report's page to report.png. Needs Chromium.
set -euo pipefail
cd "$(dirname "$0")/../.."
cargo test --release --manifest-path examples/tracker/Cargo.toml --target-dir target --test tracker -- --ignored
PYTHONPATH=tests/page python3 -B - <<'PYTHON'
from browser import Browser

with Browser() as browser:
    browser.open("target/tmp/tracker.html", 1160, 630, "light")
    browser.screenshot("docs/pictures/report.png")
PYTHON
