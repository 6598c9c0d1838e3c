#!/usr/bin/env bash
# Usage: tools/python/check.sh [PREFIX [PYTEST_ARGUMENT...]]
# Builds the Python package and tests it, outside the checkout. It is built against the histocl
# that is installed in PREFIX, or from the checkout if that is left out or empty.
set -euo pipefail
prefix=${1:+$(realpath -e "$1")}
cd "$(dirname "$0")/../.."
source tools/packages.sh
install_missing "${build_packages[@]}" pocl-opencl-icd
source tools/python/environment.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp --parents -r tests/python tests/released/*/python docs/python.md docs/examples/*.py "$scratch"

source=$PWD
# It stays, for tools/check_intel.sh.
site=$PWD/build/python
rm -rf "$site"
settings=(--config-settings=cmake.define.HISTOCL_WARNINGS_AS_ERRORS=ON)
if [[ -n $prefix ]]; then
  # With no include/ or kernels/ beside it, the build can only use the installed ones.
  cp --parents -r pyproject.toml CMakeLists.txt LICENSE tools/python tools/common "$scratch"
  source=$scratch
  settings+=(--config-settings=cmake.define.HISTOCL_USE_INSTALLED=ON
    --config-settings="cmake.define.CMAKE_PREFIX_PATH=$prefix")
fi

cd "$scratch"
"$venv/bin/pip" install --quiet --disable-pip-version-check --no-build-isolation --no-deps \
  --target "$site" "${settings[@]}" "$source"
# The developer's own tuning and cache stay out of the tests.
env -u HISTOCL_TUNING -u HISTOCL_SHAPES XDG_CONFIG_HOME="$scratch/config" HISTOCL_CACHE=none \
  PYTHONPATH="$site" "$venv/bin/pytest" --quiet -p no:cacheprovider tests "${@:2}"
