#!/usr/bin/env bash
# Builds and runs first.cpp as getting-started.md says, against an installation of BUILD_FOLDER.
# usage: check.sh BUILD_FOLDER
set -euo pipefail
source "$(dirname "$0")/../../../tests/package/support.sh"

for component in cpp compiled; do
  quietly cmake --install "$1" --prefix "$scratch/prefix" --component $component
done
cp "$root/docs/examples/first.cpp" "$root/docs/examples/project/CMakeLists.txt" "$scratch"
cd "$scratch"
quietly cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix"
quietly cmake --build build
check_output build/first first.cpp
