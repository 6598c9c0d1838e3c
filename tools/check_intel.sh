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
unset HISTOCL_DEVICE OCL_ICD_FILENAMES

build/bin/histocl devices --json | grep -qF '"platform":"Intel' ||
  { echo "Intel's CPU runtime offers no device." >&2; exit 1; }
ctest --preset intel --parallel "$(nproc)" "$@"
