#!/usr/bin/env bash
# Fuzzes each parser for SECONDS (default 45) under ASan and UBSan. Needs clang and its runtime
# (Debian: libclang-rt-dev). An input that fails is left in build/fuzz/; once it passes, add it to
# seeds/, which ctest runs.
set -euo pipefail
cd "$(dirname "$0")/../.."

mkdir -p build/fuzz
clang++ -std=c++20 -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -Iinclude -Itools \
  -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -o build/fuzz/parsers \
  tests/fuzz/libfuzzer.cpp tools/files/{lines,npy,repack,signals,storage,system_posix,text}.cpp \
  tools/files/{cells,column_choice,decimal_marks,rows,table,table_header,table_sample}.cpp

for seeds in tests/fuzz/seeds/*; do
  target=$(basename "$seeds")
  mkdir -p "build/fuzz/$target"
  FUZZ_TARGET=$target build/fuzz/parsers "build/fuzz/$target" "$seeds" -max_total_time="${1:-45}" \
    -timeout=10 -artifact_prefix="build/fuzz/$target-"
done
