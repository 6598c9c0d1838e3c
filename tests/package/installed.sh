#!/usr/bin/env bash
# Installs build/ into a scratch prefix, and uses that from C++, C and Python.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tools/check_package.sh "$scratch/prefix"
tools/python/check.sh "$scratch/prefix"
