#!/bin/sh
# Fuzzes the scene loader and the core with libFuzzer, which comes with clang.
#
#   tools/fuzz.sh [SECONDS [FOLDER]]
#
# FOLDER keeps the inputs for the next run, and any that fails. FOLDER/fuzz FILE replays one.
set -eu
cd "$(dirname "$0")/.."
folder=${2:-build/fuzz}
mkdir -p "$folder/inputs"
for seed in tests/fixtures/v*; do
    cp "$seed/scene.l64" "$folder/inputs/$(basename "$seed")"
done
clang -std=c11 -O1 -g -DLIBFUZZER -Iruntime -o "$folder/fuzz" \
    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp \
    tests/c/scene_fuzz.c tests/c/blind_screen.c runtime/desktop/system.c runtime/desktop/save_file.c \
    runtime/core/*/*.c runtime/core/*/*/*.c -lm
"$folder/fuzz" -max_total_time="${1:-300}" -timeout=20 -artifact_prefix="$folder/" "$folder/inputs"
