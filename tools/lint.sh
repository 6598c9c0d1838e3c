#!/usr/bin/env bash
# Runs clang-format, clang-tidy and ruff on all code, and mypy on Python outside the tests.
# Needs the build folder that tools/check.sh makes.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh

install_missing "${lint_packages[@]}"
source tools/python/environment.sh

echo "clang-format"
git ls-files -z '*.hpp' '*.ipp' '*.cpp' '*.h' '*.c' '*.cu' '*.cl' | xargs -0 clang-format --dry-run --Werror

echo "ruff and mypy"
"$venv/bin/ruff" check --no-cache .
"$venv/bin/ruff" format --no-cache --check .
git ls-files -z '*.py' '*.pyi' ':!tests' | xargs -0 "$venv/bin/mypy" --strict --cache-dir build/mypy

# The units that the build compiles, which include every header and source. Clang can't parse the
# CUDA toolkit's headers, so the CUB peer is left out. pip builds the Python extension, so that has
# no compile command; it takes a neighbour's, with the headers of Python and nanobind added.
# The two warnings that are off come from Catch2's macros and from libstdc++'s stable_sort.
echo "clang-tidy"
python_headers=$("$venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
nanobind_headers=$("$venv/bin/python" -m nanobind --include_dir)
{
  sed -n 's/^ *"file": "\(.*\.\(c\|cpp\|cxx\)\)",\{0,1\}$/\1/p' build/compile_commands.json
  echo "$PWD/tools/python/extension/module.cpp"
} | xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-22 --quiet -p build --config-file .clang-tidy \
  --extra-arg -Wno-c2y-extensions --extra-arg -Wno-deprecated-declarations \
  --extra-arg "-isystem$python_headers" --extra-arg "-isystem$nanobind_headers"
