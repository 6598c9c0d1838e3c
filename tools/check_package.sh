#!/usr/bin/env bash
# Installs build/, moves the installation to PREFIX, and uses it from outside the checkout as
# applications do. FetchContent gets the last commit.
# usage: tools/check_package.sh PREFIX
set -euo pipefail
source "$(dirname "$0")/../tests/package/support.sh"

(($# == 1)) || fail "usage: $0 PREFIX"
prefix=$(realpath -m "$1")
[[ ! -e $prefix || -z $(ls -A "$prefix") ]] || fail "$prefix must be a new or empty folder"

echo "Installing, and moving the installation to $prefix"
quietly cmake --install "$root/build" --prefix "$scratch/installed"
mkdir -p "$(dirname "$prefix")"
mv -T "$scratch/installed" "$prefix"
if grep -rIlF -e "$root/" -e "$scratch" "$prefix"; then
  fail "those files name the checkout or the first prefix"
fi
quietly "$prefix/bin/histocl" devices

cp -r "$root/tests/package/c" "$root/tests/package/cpp" "$scratch"
cp "$root/docs/examples/spectrum.c" "$scratch/c"
cd "$scratch"

# Builds the application in FOLDER with find_package, and runs it.
check_find_package() {
  local folder=$1 main_source=$2
  rm -rf "$folder/build"
  quietly cmake -S "$folder" -B "$folder/build" -G Ninja -DCMAKE_PREFIX_PATH="$prefix" "${@:3}"
  grep -qF "histocl_DIR:PATH=$prefix/" "$folder/build/CMakeCache.txt" ||
    fail "find_package found another histocl"
  quietly cmake --build "$folder/build"
  check_output "$folder/build/application" "$folder/$main_source"
}

echo "C++ with find_package: the headers alone, and compiled"
check_find_package cpp main.cpp
mv cpp/build/CMakeFiles/application.dir header-only
check_find_package cpp main.cpp -DCOMPONENT=compiled
echo "The particle simulation, as a project of its own"
cp -r "$root/examples/particles" .
quietly cmake -S particles -B particles/build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build particles/build
quietly particles/build/particles 1 particles.svg
echo "C with find_package, and no Boost"
check_find_package c spectrum.c -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON

echo "pkg-config"
PKG_CONFIG_LIBDIR=$(dirname "$(find "$prefix" -name histocl.pc)")
export PKG_CONFIG_LIBDIR PKG_CONFIG_PATH=
# Without -r, read undoes pkg-config's escapes.
# shellcheck disable=SC2162
read -a flags <<<"$(pkg-config --cflags --libs histocl-c)"
quietly cc -std=c99 -pedantic-errors -ffast-math -DCL_TARGET_OPENCL_VERSION=120 c/spectrum.c \
  "${flags[@]}" -Wl,-rpath,"$PKG_CONFIG_LIBDIR/.." -o c/application
check_output c/application c/spectrum.c
# Compiling the two units again would take most of this script's time.
# shellcheck disable=SC2162
read -a flags <<<"$(pkg-config --cflags --libs histocl)"
quietly c++ -std=c++20 -E cpp/main.cpp "${flags[@]}" -o /dev/null
quietly c++ header-only/*.o "${flags[@]}" -o cpp/application
# shellcheck disable=SC2162
read -a flags <<<"$(pkg-config --cflags --libs histocl-compiled)"
[[ ${flags[*]} == *-DHISTOCL_COMPILED* ]] || fail "histocl-compiled.pc lacks its definition"
quietly c++ cpp/build/CMakeFiles/application.dir/*.o "${flags[@]}" -o cpp/application

# The application's CMakeLists.txt refuses any further target or test.
check_embedding() {
  local build=$1
  quietly cmake -S cpp -B "$build" -G Ninja "${@:2}"
  quietly cmake --install "$build" --prefix "$build/installed"
  [[ ! -e $build/installed ]] || fail "$build: histocl added to the application's installation"
}

echo "add_subdirectory and FetchContent"
check_embedding subdirectory -DFROM_FOLDER="$root"
check_embedding fetched -DFROM_URL="file://$root" -DFROM_COMMIT="$(git -C "$root" rev-parse HEAD)"
