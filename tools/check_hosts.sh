#!/usr/bin/env bash
# Usage: tools/check_hosts.sh [windows|macos|aarch64]...
# Cross-compiles the library, the C API and the command line. The command then runs under Wine and
# qemu; nothing here can run a program for macOS.
set -euo pipefail
cd "$(dirname "$0")/.."
if [[ $(uname -m) != x86_64 ]]; then
  echo "These compilers are set up for x86-64 alone, so they are not run on this machine." >&2
  exit
fi
source tools/packages.sh
work=$PWD/build/hosts

# /usr/include has this machine's C library too, so other hosts see only these parts of it.
mkdir -p "$work/include"
for part in boost CL CLI nlohmann; do ln -sfn "/usr/include/$part" "$work/include/$part"; done
ln -sfn /usr/include/CL "$work/include/OpenCL"

opencl_functions() {
  grep -ohE '^cl[A-Z][A-Za-z0-9]+' /usr/include/CL/cl{,_gl}.h | sort -u
}

# Usage: build HOST OPENCL_LIBRARY FLAGS CMAKE_OPTION...
build() {
  cmake -S . -B "$work/$1" -G Ninja --log-level ERROR -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="-isystem $work/include $3" \
    -DCMAKE_PROJECT_INCLUDE="$PWD/tools/cmake/no_system_headers.cmake" \
    -DOpenCL_INCLUDE_DIR="$work/include" -DOpenCL_LIBRARY="$2" \
    -DCMAKE_DISABLE_FIND_PACKAGE_PNG=ON -DCMAKE_DISABLE_FIND_PACKAGE_JPEG=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_TIFF=ON -DCMAKE_DISABLE_FIND_PACKAGE_ZLIB=ON \
    -DBoost_DIR="$(echo /usr/lib/x86_64-linux-gnu/cmake/Boost-*)" -DCMAKE_PREFIX_PATH="/usr;/usr/lib/x86_64-linux-gnu/cmake" \
    -DHISTOCL_BUILD_TESTS=OFF -DHISTOCL_BUILD_BENCHMARK=OFF -DHISTOCL_INSTALL=OFF \
    -DHISTOCL_WARNINGS_AS_ERRORS=ON "${@:4}"
  cmake --build "$work/$1" --parallel "$(nproc)"
}

check_windows() {
  install_missing g++-mingw-w64-x86-64-posix wine wine64
  local mingw=x86_64-w64-mingw32 bin=$work/windows/bin
  { echo EXPORTS && opencl_functions; } >"$work/opencl.def"
  "$mingw-dlltool" --input-def "$work/opencl.def" --dllname OpenCL.dll --output-lib "$work/opencl.a"
  build windows "$work/opencl.a" "-O1 -static" -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_CXX_COMPILER="$mingw-g++-posix" -DCMAKE_RC_COMPILER="$mingw-windres"
  "$mingw-gcc-posix" -Iinclude -isystem "$work/include" -DCL_TARGET_OPENCL_VERSION=120 \
    docs/examples/spectrum.c "$bin/libhistocl.dll" "$work/opencl.a" -o "$bin/client.exe"
  export WINEPREFIX=$work/wine WINEDEBUG=-all LC_ALL=C.UTF-8
  wineboot --init >/dev/null 2>&1
  python3 -B tests/hosts/smoke.py "$bin/histocl.exe" "$bin/client.exe" wine
  wineserver --wait
}

check_macos() {
  install_missing python3-venv
  [[ -x $work/zig/bin/pip ]] || /usr/bin/python3 -m venv "$work/zig"
  "$work/zig/bin/pip" install --quiet --disable-pip-version-check ziglang==0.17.1
  local tool zig="$work/zig/bin/python -m ziglang" target="-target aarch64-macos.14.0"
  for tool in "c++ $target" ar ranlib; do
    printf '#!/bin/sh\nexec %s %s "$@"\n' "$zig" "$tool" >"$work/zig/${tool%% *}"
    chmod +x "$work/zig/${tool%% *}"
  done
  opencl_functions | sed 's/.*/void &(void) {}/' >"$work/opencl.c"
  # shellcheck disable=SC2086
  $zig cc $target -shared "$work/opencl.c" -o "$work/libOpenCL.dylib"
  # The last two make iterators classes and not pointers, as they are in MSVC's library.
  build macos "$work/libOpenCL.dylib" "-fno-cxx-modules -D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION \
    -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW" \
    -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_CXX_COMPILER="$work/zig/c++" -DCMAKE_AR="$work/zig/ar" \
    -DCMAKE_RANLIB="$work/zig/ranlib" -DCMAKE_INSTALL_NAME_TOOL=/bin/true
}

# Unpacks PoCL for arm64 and all that it needs, and leaves the system's own packages alone.
unpack_arm64_pocl() {
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
    -o APT::Sandbox::User="$(id -un)" -o Dir::State="$work/apt" -o Dir::State::Status=/dev/null -o Dir::Cache="$work/apt")
  mkdir -p "$work"/apt/{lists,archives}/partial
  "${apt[@]}" update
  "${apt[@]}" install -y --download-only --no-install-recommends pocl-opencl-icd ocl-icd-opencl-dev >/dev/null
  for package in "$work"/apt/archives/*.deb; do dpkg -x "$package" "$1"; done
}

check_aarch64() {
  install_missing g++-aarch64-linux-gnu qemu-user
  local root=$work/arm64 built=$work/aarch64
  local libraries=$root/usr/lib/aarch64-linux-gnu
  [[ -f $libraries/libOpenCL.so ]] || unpack_arm64_pocl "$root"
  build aarch64 "$libraries/libOpenCL.so" "-O1 -Wno-psabi" -DCMAKE_SYSTEM_NAME=Linux \
    -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
  aarch64-linux-gnu-gcc -Iinclude -isystem "$work/include" -DCL_TARGET_OPENCL_VERSION=120 \
    docs/examples/spectrum.c "$built/lib/libhistocl.so" "$libraries/libOpenCL.so" \
    -Wl,-rpath,"$built/lib" -o "$built/bin/client"
  # PoCL looks for its files beside its library, and starts the first `ld` on the path.
  export PATH=/usr/aarch64-linux-gnu/bin:$PATH
  LIBRARY_PATH=/usr/aarch64-linux-gnu/lib:$(dirname "$(aarch64-linux-gnu-gcc -print-libgcc-file-name)") \
    python3 -B tests/hosts/smoke.py "$built/bin/histocl" "$built/bin/client" \
    qemu-aarch64 -cpu cortex-a72 -L "$root" -E LD_LIBRARY_PATH="$libraries" \
    -E OCL_ICD_VENDORS="$root/etc/OpenCL/vendors"
}

(($# > 0)) || set -- windows macos aarch64
for host in "$@"; do
  if [[ $host != @(windows|macos|aarch64) ]]; then
    echo "The hosts are windows, macos and aarch64, not '$host'." >&2
    exit 2
  fi
  ("check_$host")
done
