#!/usr/bin/env bash
# Runs clang-format, clang-tidy and ruff on all code, and mypy on Python outside the tests.
# Needs the build folder that tools/check.sh makes.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh

install_missing "${lint_packages[@]}"
linters=build/linters
[[ -x $linters/bin/pip ]] || /usr/bin/python3 -m venv "$linters"
"$linters/bin/pip" install --quiet --disable-pip-version-check ruff==0.6.9 mypy==1.11.2

echo "clang-format"
git ls-files -z '*.hpp' '*.cpp' '*.cu' '*.cl' | xargs -0 clang-format --dry-run --Werror

echo "ruff and mypy"
"$linters/bin/ruff" check --no-cache .
"$linters/bin/ruff" format --no-cache --check .
git ls-files -z '*.py' ':!tests' | xargs -0 -r "$linters/bin/mypy" --strict --cache-dir "$linters/mypy"

# The units that the build compiles, which include every header and source. Clang can't parse the
# CUDA toolkit's headers, so the CUB peer is left out.
echo "clang-tidy"
sed -n 's/^ *"file": "\(.*\.c[px][px]\)",\{0,1\}$/\1/p' build/compile_commands.json |
  xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy --quiet -p build --config-file .clang-tidy
