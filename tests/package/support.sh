# shellcheck shell=bash
# Sourced by the scripts that build applications against histocl. It makes the folder $scratch.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Keeps the developer's own tuning away.
export XDG_CONFIG_HOME=$scratch/config

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "this failed: $*"$'\n'"$output"
}

# PROGRAM must print the "// > " lines of SOURCE.
check_output() {
  cmake -DPROGRAM="$1" -DSOURCE="$2" -P "$root/tools/cmake/check_example.cmake"
}
