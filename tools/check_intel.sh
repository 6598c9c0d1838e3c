#!/usr/bin/env bash
# Runs the command line, Python and the examples on Intel's CPU runtime, which counts references
# more strictly than PoCL and has sub-groups. It installs that from PyPI, and needs what
# tools/check.sh has built.
set -euo pipefail
cd "$(dirname "$0")/.."
if [[ $(uname -m) != x86_64 ]]; then
  echo "Intel's CPU runtime is for x86-64 alone, so it is not tested on this machine." >&2
  exit
fi
source tools/packages.sh
source tools/python/environment.sh

runtime=$PWD/build/intel
[[ -x $runtime/bin/pip ]] || /usr/bin/python3 -m venv "$runtime"
"$runtime/bin/pip" install --quiet --disable-pip-version-check \
  intel-opencl-rt==2026.2.1 intel-cmplr-lib-rt==2026.2.1
mkdir -p "$runtime/vendors"
echo "$runtime/lib/libintelocl.so" >"$runtime/vendors/intel.icd"
export OCL_ICD_VENDORS=$runtime/vendors
export HISTOCL_CACHE=none
unset HISTOCL_DEVICE HISTOCL_TUNING HISTOCL_SHAPES OCL_ICD_FILENAMES

build/bin/histocl devices --json | grep -qF '"platform":"Intel' ||
  { echo "Intel's CPU runtime offers no device." >&2; exit 1; }
XDG_CONFIG_HOME=$PWD/build/test_config PYTHONPATH=$PWD/build/python \
  "$venv/bin/pytest" --quiet -p no:cacheprovider tests/python
ctest --preset default --parallel "$(nproc)" --tests-regex '^(cli_|example_|(embedding|events|c_api|sub_groups|work_group)$)' "$@"
build/bin/histocl-safety-tests '[intel]'
build/bin/histocl-safety-tests '[cache],[steps]'
for lanes in 16 64; do
  HISTOCL_LANES=$lanes ctest --preset default --parallel "$(nproc)" --tests-regex '^(fill|pieces|scan)$' "$@"
done
