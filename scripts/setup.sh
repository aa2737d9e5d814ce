# Shared by demo, test, lint and fuzz: installs what is missing, and builds.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
toolchain=$root/.deps/toolchain

# What each job needs. The tests that use an optional package are left out without it, and CMake says so.
declare -A needs=(
  [debian.build]="clang-19 libclang-19-dev libclang-cpp19-dev llvm-19-dev lld-19 g++ cmake ninja-build make
                  ocl-icd-opencl-dev opencl-headers nlohmann-json3-dev libzstd-dev zlib1g-dev"
  [debian.pocl]="pocl-opencl-icd"
  [debian.test]="git python3 pkg-config meson libgtest-dev libgmock-dev libeigen3-dev libglm-dev
                 libegl-dev libopengl-dev libgl-dev libegl-mesa0 libgl1-mesa-dri"
  [debian.lint]="git clang-format-19 clang-tidy-19 shellcheck"
  [debian.fuzz]="libclang-rt-19-dev"
  [debian-optional.build]="libclblast-dev libopenblas0 libthrust-dev libvkfft-dev"
  [debian-optional.test]="oclgrind rocm-device-libs intel-opencl-icd autoconf automake dpkg-dev file
                          g++-mingw-w64-x86-64-posix wine wine64 libopenmpi-dev openmpi-bin gdb"

  [conda.build]="clangdev=19.1 lld=19.1 gcc=12 gxx=12 binutils cmake ninja make
                 ocl-icd ocl-icd-system opencl-headers nlohmann_json zstd zlib clblast libopenblas"
  [conda.test]="git python pkg-config meson gtest gmock eigen=3.4 glm"
  [conda.lint]="git shellcheck"
  [conda.fuzz]="compiler-rt=19.1"
)

say() { printf '\n==> %s\n' "$*"; }
have() { command -v "$1" >/dev/null; }

die() {
  printf 'error: %s\n' "$1" >&2
  printf '%s\n' "${@:2}" >&2
  exit 1
}

has_opencl_driver() { compgen -G "/etc/OpenCL/vendors/$1.icd" >/dev/null; }

# packages SOURCE JOB...: prints what the jobs need from that source, one a line.
packages() {
  local job
  for job in "${@:2}"; do echo "${needs[$1.$job]:-}"; done | xargs -rn1
}

# select_lines TEST: copies the lines for which TEST LINE succeeds.
select_lines() {
  local line
  while read -r line; do
    if "$1" "$line"; then echo "$line"; fi
  done
}

is_absent() { [[ $(dpkg-query -Wf '${db:Status-Status}' "$1" 2>/dev/null) != installed* ]]; }
is_offered() { [[ $(LC_ALL=C apt-cache policy "$1") =~ Candidate:\ [0-9] ]]; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Succeeds if the jobs' packages are there afterwards. Otherwise `obstacle` says why not.
install_with_apt() {
  local missing optional package
  obstacle="this system has no apt-get"
  have apt-get || return
  mapfile -t missing < <(packages debian "$@" | select_lines is_absent)
  mapfile -t optional < <(packages debian-optional "$@" | select_lines is_absent | select_lines is_offered)
  ((${#missing[@]} + ${#optional[@]})) || return 0

  say "Missing packages, to be installed with apt-get: ${missing[*]} ${optional[*]}"
  if ! as_root true 2>/dev/null; then
    obstacle="sudo is not available. As root, run: apt-get install ${missing[*]}"
    echo "That takes sudo, which is not available."
    return $((${#missing[@]} > 0))
  fi
  as_root apt-get update -qq || echo "Going on with the package lists as they are."
  for package in "${missing[@]}"; do
    obstacle="this distribution does not package $package"
    is_offered "$package" || return
  done
  mapfile -t optional < <(packages debian-optional "$@" | select_lines is_absent | select_lines is_offered)
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    "${missing[@]}" "${optional[@]}" || die "apt-get could not install the packages" "Its own message is above."
}

# install_with_conda PREFIX PACKAGE...: fails if there is neither micromamba nor conda.
install_with_conda() {
  local prefix=$1 package missing=() conda verb=create
  for package in "${@:2}"; do
    grep -qsxF "$package" "$prefix/requested.txt" || missing+=("$package")
  done
  if ((${#missing[@]})); then
    # An activated conda is a shell function that scripts do not inherit; it exports its path instead.
    conda=$(type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n1) || true
    [[ $conda ]] || return
    say "Installing from conda-forge into $prefix: ${missing[*]}"
    if [[ -d $prefix/conda-meta ]]; then verb=install; fi
    "$conda" "$verb" --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" ||
      die "$conda could not install the packages" "Its own message is above."
    printf '%s\n' "${missing[@]}" >>"$prefix/requested.txt"
  fi
}

# PoCL 7.1 miscompiles kernels that 6.0 gets right, and 6.0 needs an older LLVM than ours, so it has a prefix of its own.
install_pocl_with_conda() {
  install_with_conda "$root/.deps/pocl" pocl-cpu=6 || die "PoCL is missing" "Put micromamba or conda on the PATH."
  cp "$root/.deps/pocl/etc/OpenCL/vendors/pocl.icd" "$toolchain/etc/OpenCL/vendors/"
}

# install_dependencies JOB...: from the distribution if possible, else from conda-forge under the checkout.
install_dependencies() {
  local obstacle="the build uses $toolchain" wanted
  if [[ ! -e $toolchain/requested.txt ]] && install_with_apt "$@"; then
    PATH=$PATH:/usr/lib/llvm-19/bin
    llvm=/usr/lib/llvm-19
    return
  fi
  mapfile -t wanted < <(packages conda "$@")
  install_with_conda "$toolchain" "${wanted[@]}" ||
    die "packages are missing, and $obstacle" \
      "With micromamba or conda on the PATH, this script installs them from conda-forge instead, without root:" \
      "  ${wanted[*]}"
  if [[ " $* " == *" pocl "* ]]; then install_pocl_with_conda; fi
  PATH=$toolchain/bin:$PATH
  llvm=$toolchain
}

# Thrust, CUB and libcu++; and for old code their release 1.x, unless the distribution has that.
install_cccl() {
  if ! install_with_conda "$root/.deps/cccl" cccl=3.2; then
    say "Without micromamba or conda, CCCL (Thrust, CUB and libcu++) is left out"
  elif [[ ! -d /usr/include/thrust ]]; then
    install_with_conda "$root/.deps/thrust1" thrust=1.16 cub=1.16
  fi
}

# Intel's runtime for CPUs, whose sub-groups stand in for a GPU's. Only the tests that name its folder load it.
install_intel_runtime() {
  if [[ $(uname -m) != x86_64 ]] || ! install_with_conda "$root/.deps/intel" intel-opencl-rt=2026; then
    say "Intel's runtime for CPUs is left out: it needs x86-64, and micromamba or conda"
  fi
}

# The release of Ubuntu 24.04, whose compiler has faults of its own. Only the tests that name its folder load it.
install_pocl5() {
  install_with_conda "$root/.deps/pocl5" pocl-cpu=5 || say "Without micromamba or conda, PoCL 5 is left out"
}

# The compiler that AMD's driver calls.
install_comgr() {
  if [[ $(uname -m) != x86_64 ]] || ! install_with_conda "$root/.deps/comgr" rocm-comgr=6.3; then
    say "AMD's compiler library is left out: it needs x86-64, and micromamba or conda"
  fi
}

# An ordinary CPU build, for the tests of the CUDA device that cu2cl gives it.
install_pytorch() {
  install_with_conda "$root/.deps/pytorch" python=3.12 'pytorch=2.13=cpu_generic*' numpy ninja pip setuptools ||
    say "Without micromamba or conda, PyTorch is left out"
}

# Newer than the distribution's, and off the PATH.
install_build_tools() {
  install_with_conda "$root/.deps/build_tools" meson=1.12 sccache=0.11 ||
    say "Without micromamba or conda, the current Meson and sccache are left out"
}

# configure_project CMAKE_OPTION...: an existing build keeps its generator and compiler.
configure_project() {
  local options=("$@")
  if [[ ! -e $build/CMakeCache.txt ]]; then
    options+=(-G Ninja -DCMAKE_C_COMPILER="$llvm/bin/clang" -DCMAKE_CXX_COMPILER="$llvm/bin/clang++"
      -DCMAKE_PREFIX_PATH="$llvm" -DCMAKE_{EXE,SHARED,MODULE}_LINKER_FLAGS=-fuse-ld=lld)
  fi
  # LLVM, the OpenCL loader and the C++ library may be nowhere else.
  if [[ $llvm == "$toolchain" ]]; then
    options+=(-DCMAKE_{BUILD,INSTALL}_RPATH="$toolchain/lib" -DCMAKE_SHARED_LINKER_FLAGS="-fuse-ld=lld -static-libstdc++")
  fi
  say "Building in $build"
  cmake -S "$root" -B "$build" --log-level=NOTICE "${options[@]}"
}

build_project() {
  configure_project "$@"
  cmake --build "$build" --parallel "$(nproc)"
}
