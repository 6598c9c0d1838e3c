#!/usr/bin/env bash
# Usage: tools/check_vendors.sh [DEVICE...]
# Compiles the default programs for GPUs of AMD and Intel with their compilers, and those for other
# GPUs to SPIR-V. It needs what tools/check.sh has built.
set -euo pipefail
cd "$(dirname "$0")/.."
if [[ $(uname -m) != x86_64 ]]; then
  echo "These compilers are packaged for x86-64 alone, so they are not run on this machine." >&2
  exit
fi
source tools/packages.sh
install_missing "${vendor_packages[@]}"

# Installing the package that has ocloc would register a driver, so it is only unpacked.
unpacked=$PWD/build/ocloc
if [[ ! -x $unpacked/usr/bin/ocloc ]]; then
  mkdir -p "$unpacked"
  (cd "$unpacked" && apt-get download -qq intel-opencl-icd && dpkg -x intel-opencl-icd_*.deb .)
fi
PATH=$unpacked/usr/bin:$PATH LD_LIBRARY_PATH=$unpacked/usr/lib/x86_64-linux-gnu \
  python3 -B tools/vendors/compile.py build/bin/histocl-programs "$@"
