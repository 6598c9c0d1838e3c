# shellcheck shell=bash
# Sourced at the checkout's root, after tools/packages.sh: one virtual environment for tests and
# linters, with its programs in $venv/bin.

install_missing "${python_packages[@]}"
venv=$PWD/build/venv
[[ -x $venv/bin/pip ]] || /usr/bin/python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile \
  --requirement tools/python/requirements.txt
