#!/usr/bin/env bash
# Builds and tests under a sanitizer: `address`, which includes UBSan, or `thread`, for the tests
# that have threads. Further arguments go to ctest. Run tools/check.sh first, for the packages.
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1:-} in
  address) flags="-fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS" target=all
    # Oclgrind, a cap on the address space and peak sizes all clash with the sanitizer's runtime.
    tests=(--exclude-regex 'oclgrind|cli_limits|cli_large_files') ;;
  thread) flags=-fsanitize=thread target=histocl-safety-tests
    tests=(--tests-regex '^(host|two_devices|faults)$') ;;
  *) echo "usage: $0 address|thread [CTEST ARGUMENTS]" >&2; exit 2 ;;
esac
folder=build-$1
shift

cmake -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=None -DHISTOCL_BUILD_BENCHMARK=OFF \
  -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags -fno-sanitize-recover=all -g1"
cmake --build "$folder" --target $target --parallel "$(nproc)"

# The driver is not ours. The tests count the OpenCL objects that we hold.
printf 'leak:%s\n' libpocl libLLVM libclang > "$folder/driver.leaks"
export LSAN_OPTIONS=suppressions=$PWD/$folder/driver.leaks:print_suppressions=0
export TSAN_OPTIONS=ignore_noninstrumented_modules=1
# The driver's compiler replaces the alternate signal stack, and GCC 12's leak check can crash on
# the thread-local storage of libraries that are loaded late.
export ASAN_OPTIONS=use_sigaltstack=0:intercept_tls_get_addr=0
HISTOCL_CACHE=none ctest --test-dir "$folder" --output-on-failure --parallel "$(nproc)" \
  "${tests[@]}" "$@"
