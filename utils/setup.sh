# shellcheck shell=bash
# What utils/run, utils/test and utils/lint share: each need_* function uses what
# the machine has, and otherwise installs it and says so. Nothing goes to stdout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${FLOATCLEAN_BUILD_DIR:-$root/build}
# Whatever does not come from Debian goes here, and serves every checkout.
tools=${FLOATCLEAN_TOOLS_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/floatclean-tools}
PATH=$PATH:$tools/programs/bin

say() { echo "${0#"$root"/}: $*" >&2; }
fail() { say "$@" && exit 2; }
have() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then "$@"; else have sudo && sudo "$@"; fi
}

# Fails where apt or the right to use it is missing. sudo is asked only once.
apt_update() {
  if [[ -z ${apt_status:-} ]]; then
    apt_status=0
    { have apt-get && as_root apt-get update -qq >&2; } || apt_status=1
  fi
  return "$apt_status"
}

apt_install() {
  apt_update && say "installing with apt: $*" &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >&2
}

# conda_install FOLDER PACKAGE...
conda_install() {
  local prefix=$tools/$1 action=create client
  shift
  [[ -d $prefix/conda-meta ]] && action=install
  for client in micromamba mamba conda; do
    if have "$client"; then
      say "installing from conda-forge into $prefix: $*"
      "$client" "$action" --quiet --yes --prefix "$prefix" --override-channels \
        --channel conda-forge "$@" >&2
      return
    fi
  done
  return 1
}

# need_programs NAME[:DEBIAN_PACKAGE]...
need_programs() {
  local entry names=() packages=()
  for entry; do
    have "${entry%:*}" || { names+=("${entry%:*}") && packages+=("${entry#*:}"); }
  done
  ((${#names[@]} == 0)) || apt_install "${packages[@]}" || conda_install programs "${names[@]}" ||
    fail "please install: ${names[*]}"
}

# Sets $llvm to the first LLVM 22 that has Clang's static libraries and these programs.
find_llvm() {
  local config program
  for config in "${LLVM_ROOT:-/usr/lib/llvm-22}/bin/llvm-config" llvm-config-22 llvm-config \
    "$tools/llvm/bin/llvm-config"; do
    [[ $("$config" --version 2>/dev/null) == 22.* ]] || continue
    llvm=$("$config" --prefix)
    [[ -f $("$config" --libdir)/libclangTooling.a ]] || continue
    for program in clang++ "$@"; do
      [[ -x $llvm/bin/$program || -x $llvm/libexec/llvm/$program ]] || continue 2
    done
    return 0
  done
  return 1
}

conda_llvm=(clangdev=22 llvmdev=22 lld=22 gxx_linux-64 libxml2-devel zlib zstd-static)

# conda-forge's compilers see only their own folder, so the libraries that they link go there too.
llvm_is_from_conda() { [[ $llvm -ef $tools/llvm ]]; }

# need_library HEADER DEBIAN_PACKAGES CONDA_PACKAGES
# shellcheck disable=SC2086
need_library() {
  echo "#include <$1>" | "$llvm/bin/clang++" -E -x c++ - &>/dev/null ||
    if llvm_is_from_conda; then conda_install llvm $3; else apt_install $2; fi ||
    fail "please install the library with <$1>; Debian calls it $2"
}

# need_llvm [PROGRAM...]
need_llvm() {
  local debian=(clang-22 libclang-22-dev lld-22 llvm-22-dev llvm-22-tools libzstd-dev zlib1g-dev)
  (($# == 0)) ||
    debian+=(clang-format-22 clang-tidy-22 clang-tools-22 libclang-cpp22-dev libclang-rt-22-dev)
  # nvcc 12 refuses a g++ after 14.
  find_llvm "$@" || { apt_install "${debian[@]}" && find_llvm "$@"; } ||
    { conda_install llvm "${conda_llvm[@]}" gxx=14 && find_llvm "$@"; } ||
    fail "LLVM 22 is needed: install ${debian[*]} from Debian or apt.llvm.org, or install" \
      "micromamba so that it can come from conda-forge, or set LLVM_ROOT"
  # floatclean takes the C++ standard headers from this g++ if the system has none.
  if llvm_is_from_conda; then PATH=$llvm/bin:$PATH; fi
  # Debian's LLVM needs these to link, but does not depend on them.
  if [[ $llvm == /usr/lib/llvm-22 ]]; then
    need_library zstd.h libzstd-dev zstd-static
    need_library zlib.h zlib1g-dev zlib
  fi
}

# Sets $llvm to one whose programs need no more than glibc 2.17.
need_portable_llvm() {
  llvm=$tools/portable
  [[ -x $llvm/bin/patchelf ]] ||
    conda_install portable "${conda_llvm[@]}" sysroot_linux-64=2.17 patchelf ||
    fail "please install micromamba, mamba or conda"
}

# need_python_packages FOLDER REQUIREMENT...
need_python_packages() {
  local environment=$tools/$1
  shift
  [[ $(cat "$environment/installed" 2>/dev/null) == "$*" ]] && return
  need_programs python3
  python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
  say "installing from PyPI into $environment: $*"
  python3 -m venv --clear "$environment"
  "$environment/bin/pip" install --quiet --disable-pip-version-check "$@" >&2
  echo "$*" >"$environment/installed"
}

# Puts lit, the linters and what the tests import first on PATH.
need_python_tools() {
  local requirements
  mapfile -t requirements < <(grep -v '^#' "$root/utils/requirements.txt")
  need_python_packages python "${requirements[@]}"
  PATH=$tools/python/bin:$PATH
}

need_nvcc() {
  local wheels=() cuda
  have nvcc || wheels+=("cuda-toolkit[nvcc,cudart,cccl,crt,nvvm,curand]==13.0.*")
  have nvdisasm || wheels+=("nvidia-cuda-nvdisasm==13.*")
  ((${#wheels[@]} > 0)) || return 0
  need_python_packages cuda13 "${wheels[@]}"
  cuda=$(echo "$tools"/cuda13/lib/python3*/site-packages/nvidia/cu13)
  # nvcc links against lib64, which the wheels call lib.
  ln -sfn lib "$cuda/lib64"
  PATH=$PATH:$cuda/bin
}

# The tests that want MPI skip without it.
want_mpi() {
  if llvm_is_from_conda; then
    [[ -x $llvm/bin/mpicxx ]] || conda_install llvm openmpi
  else
    have mpicxx || apt_install libopenmpi-dev
  fi || say "found no MPI"
}

need_cuda12() {
  [[ -n ${FLOATCLEAN_TEST_CUDA12:-} ]] && return
  if [[ -x $tools/cuda12/bin/nvdisasm ]] || conda_install cuda12 'cuda-version=12.*' cuda-cccl \
    cuda-cudart-dev cuda-nvcc-impl cuda-nvcc-tools cuda-nvdisasm libcurand-dev; then
    export FLOATCLEAN_TEST_CUDA12=$tools/cuda12
  else
    say "the tests with CUDA 12 are skipped: they need micromamba or FLOATCLEAN_TEST_CUDA12"
  fi
}

# HIP's headers and ROCm's device libraries, in a folder that only the tests that ask for it find.
# Debian's device libraries are too old, and conda-forge has no headers.
want_rocm() {
  [[ -n ${FLOATCLEAN_TEST_ROCM:-} ]] && return
  local rocm=$tools/rocm
  [[ -f $rocm/lib/amdgcn/bitcode/ocml.bc ]] ||
    conda_install rocm --no-deps rocm-device-libs=6.4.3 || true
  if [[ -d $rocm && ! -d $rocm/include/hip ]] && apt_update; then
    say "unpacking Debian's libamdhip64-dev into $rocm"
    (cd "$rocm" && apt-get download -qq libamdhip64-dev >&2 && dpkg -x libamdhip64-dev_*.deb debian &&
      mkdir -p include && mv debian/usr/include/hip include) || true
  fi
  if [[ -d $rocm/include/hip && ! -d $rocm/hipcc ]] && apt_update; then
    (cd "$rocm" && apt-get download -qq hipcc >&2 && dpkg -x hipcc_*.deb hipcc) || true
  fi
  if [[ -d $rocm/include/hip ]]; then
    export FLOATCLEAN_TEST_ROCM=$rocm
  else
    say "the tests with ROCm are skipped: they need apt and micromamba, or FLOATCLEAN_TEST_ROCM"
  fi
}

# Debian's Neovim is too old for the set-up that the manual gives.
want_neovim() {
  [[ -n ${FLOATCLEAN_TEST_NEOVIM:-} ]] && return
  [[ -x $tools/neovim/bin/nvim ]] || conda_install neovim 'nvim>=0.11' ||
    { say "the test with Neovim is skipped: it needs micromamba or FLOATCLEAN_TEST_NEOVIM" && return; }
  export FLOATCLEAN_TEST_NEOVIM=$tools/neovim/bin/nvim
}

# PoCL runs OpenCL kernels on the CPU.
want_pocl() {
  [[ -n ${FLOATCLEAN_TEST_POCL:-} ]] && return
  if [[ -d $tools/pocl/etc/OpenCL/vendors ]] || conda_install pocl 'pocl-cpu=7.*'; then
    export FLOATCLEAN_TEST_POCL=$tools/pocl/etc/OpenCL/vendors
  else
    say "the test that runs OpenCL is skipped: it needs micromamba or FLOATCLEAN_TEST_POCL"
  fi
}

# PyTorch's headers, to compare the stand-ins with. They lie in no environment, so only the
# test that asks for them finds them.
want_pytorch_headers() {
  [[ -n ${FLOATCLEAN_TEST_PYTORCH:-} ]] && return
  local release=2.16.0
  local kept=$tools/pytorch-$release whole=$tools/pytorch-$release.part
  if [[ ! -f $kept/torch/utils/cpp_extension.py ]]; then
    say "installing the headers of PyTorch $release from PyPI into $kept"
    rm -rf "$kept" "$whole"
    # This release has no wheel for Python 3.10, and only its headers are wanted.
    if "$tools/python/bin/pip" install --quiet --disable-pip-version-check --no-compile --no-deps \
      --python-version 3.12 --only-binary :all: --target "$whole" "torch==$release" >&2; then
      mkdir -p "$kept/torch/utils"
      mv "$whole/torch/include" "$kept/torch"
      mv "$whole/torch/utils/cpp_extension.py" "$kept/torch/utils"
    fi
    rm -rf "$whole"
  fi
  if [[ -d $kept ]]; then
    export FLOATCLEAN_TEST_PYTORCH=$kept
  else
    say "the test with PyTorch's headers is skipped: it needs them in FLOATCLEAN_TEST_PYTORCH"
  fi
}

# Configures $build with $llvm, unless that is done. FLOATCLEAN_CMAKE_FLAGS adds options.
configure() {
  local options
  read -ra options <<<"${FLOATCLEAN_CMAKE_FLAGS:-}"
  need_programs cmake ninja:ninja-build ccache
  # These let ccache work with precompiled headers.
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
  export CCACHE_DEPEND=1
  if [[ ! -f $build/build.ninja && ! -f $build/Makefile ]]; then
    options=(-G Ninja "-DCMAKE_PREFIX_PATH=$llvm" "-DCMAKE_C_COMPILER=$llvm/bin/clang"
      "-DCMAKE_CXX_COMPILER=$llvm/bin/clang++" "-DCMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache)"
      "${options[@]}")
  fi
  ((${#options[@]} == 0)) || cmake -S "$root" -B "$build" --log-level=WARNING "${options[@]}" >&2
}

# build_target TARGET
build_target() {
  # No one needs to hear that there was nothing to do.
  cmake --build "$build" --parallel "$(nproc)" --target "$1" |
    sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d' >&2
}
