# shellcheck shell=bash
# Sourced by the other scripts: what histocl needs from Debian or Ubuntu, and how to install it.

build_packages=(g++ cmake ninja-build libboost-dev ocl-icd-opencl-dev libcli11-dev
  nlohmann-json3-dev libpng-dev libjpeg-dev libtiff-dev libzip-dev zlib1g-dev)
test_packages=(catch2 pocl-opencl-icd oclgrind python3-numpy libopencv-imgproc-dev locales pkg-config
  binutils git opencl-clhpp-headers clang)
python_packages=(python3-dev python3-venv)
vendor_packages=(clang-19 rocm-device-libs libigc1 libigdfcl1 libigdgmm12 clang-15 llvm-spirv-15
  spirv-tools)
# Before release 22, clang-tidy spends most of its time matching in Boost's headers.
lint_packages=(clang-format clang-tidy-22 libomp-22-dev git)

# Installs those of the named packages that are missing, and says which.
install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. Needed: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
