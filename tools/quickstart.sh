#!/usr/bin/env bash
# Installs what is missing, builds the command line, and runs count, scan and fill on FILE or on
# generated samples.
# usage: tools/quickstart.sh [FILE [axis options]]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
source "$root/tools/packages.sh"

if (($# > 0)) && [[ ! -f $1 ]]; then
  echo "quickstart: $1 is not a file; usage: $0 [FILE [axis options]]" >&2
  exit 2
fi

install_missing "${build_packages[@]}"
echo "Building build/bin/histocl (about a minute the first time)"
cmake -S "$root" --preset cli >/dev/null
cmake --build "$root/build"
histocl=$root/build/bin/histocl
"$histocl" devices >/dev/null 2>&1 || install_missing pocl-opencl-icd

if (($# == 0)); then
  samples=$root/build/bell.txt
  LC_ALL=C awk 'BEGIN { for (i = 0; i < 1000000; i++) print rand() + rand() + rand() + rand() - 2 }' >"$samples"
  set -- "$samples" --bins 20 --range -2 2
fi

printf '\nThe devices (* is the one in use):\n'
"$histocl" devices
printf '\nThe histogram:\n'
"$histocl" hist "$@" --time
printf '\nThe first items in each bin:\n'
"$histocl" group "$@" --time
