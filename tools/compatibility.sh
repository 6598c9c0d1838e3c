#!/usr/bin/env bash
# Compiles every header alone, and builds and runs an application with g++ and clang, for OpenCL 1.2
# and 3.0, with the system's Boost and each one given. Too slow for CI: about 15 minutes.
# usage: tools/compatibility.sh [BOOST_INCLUDE_FOLDER...]
set -euo pipefail
source "$(dirname "$0")/../tests/package/support.sh"

for boost in "$@"; do
  [[ -f $boost/boost/version.hpp ]] || fail "$boost has no boost/version.hpp"
done

quietly cmake -S "$root" -B "$scratch/build" -G Ninja -DHISTOCL_BUILD_C=OFF -DHISTOCL_BUILD_CLI=OFF \
  -DHISTOCL_BUILD_BENCHMARK=OFF -DHISTOCL_BUILD_TESTS=OFF
quietly cmake --install "$scratch/build" --prefix "$scratch/installed"
installed=$scratch/installed/include
application=$root/tests/package/cpp
warnings=(-Wall -Wextra -pedantic-errors -Werror)

# Compiles a unit that has only HEADER, with the command that follows.
check_alone() {
  printf '#include <%s>\nint main(void);\n' "$1" >"$scratch/unit"
  quietly "${@:2}" "${warnings[@]}" -fsyntax-only "$scratch/unit"
}

# The command that follows must refuse the headers with WORDS as its first error.
check_refusal() {
  local output
  if output=$("${@:2}" -std=c++20 -I"$installed" -fsyntax-only "$application/spectrum.cpp" 2>&1); then
    fail "this should have been refused: ${*:2}"
  fi
  [[ $(grep -m 1 'error:' <<<"$output") == *"$1"* ]] || fail "${*:2} does not say '$1':"$'\n'"$output"
}

# With the compiler and options that are given.
check_application() {
  quietly "$@" -std=c++20 "${warnings[@]}" -I"$installed" "$application"/*.cpp -lOpenCL -pthread \
    -o "$scratch/application"
  check_output "$scratch/application" "$application/main.cpp"
}

echo "Each C header alone"
for header in $(cd "$root/include" && find histocl -name '*.h'); do
  for compiler in gcc clang; do
    for version in 120 300; do
      options=(-I"$root/include" -DCL_TARGET_OPENCL_VERSION="$version")
      check_alone "$header" "$compiler" -x c -std=c99 "${options[@]}"
      check_alone "$header" "$compiler" -x c++ -std=c++11 "${options[@]}"
    done
  done
done

echo "Each C++ header alone"
compile=(g++ -std=c++20 -I"$installed" -DCL_TARGET_OPENCL_VERSION=120)
echo '#include <boost/compute/core.hpp>' >"$scratch/compute.hpp"
quietly "${compile[@]}" "${warnings[@]}" -x c++-header "$scratch/compute.hpp"
for header in $(cd "$installed" && find histocl -name '*.hpp'); do
  # Only a header that includes it anyway gets the precompiled one, which could hide an omission.
  precompiled=()
  if [[ $("${compile[@]}" -M "$installed/$header") == *boost/compute/core.hpp* ]]; then
    precompiled=(-Winvalid-pch -include "$scratch/compute.hpp")
  fi
  check_alone "$header" "${compile[@]}" "${precompiled[@]}" -x c++
done

for compiler in g++ clang++; do
  echo "$compiler refuses -ffast-math"
  check_refusal "can't be exact under -ffast-math" "$compiler" -ffast-math
  for boost in "" "$@"; do
    with_boost=("$compiler" ${boost:+-isystem "$boost"})
    release=$("${with_boost[@]}" -x c++ -E -P -include boost/version.hpp - <<<BOOST_LIB_VERSION | tail -n 1)
    if [[ $release == '"1_86"' ]]; then
      echo "$compiler refuses Boost $release"
      check_refusal "does not compile in Boost 1.86" "${with_boost[@]}"
      continue
    fi
    for version in 120 300; do
      echo "$compiler, Boost $release, OpenCL $version"
      check_application "${with_boost[@]}" -DCL_TARGET_OPENCL_VERSION="$version"
    done
  done
done
