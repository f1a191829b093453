#!/bin/sh
# Runs rustc for Cargo, and counts its instructions.
exec valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=/dev/null "$@"
