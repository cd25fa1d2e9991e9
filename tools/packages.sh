#!/usr/bin/env bash
# Sourced by the other scripts, to install the Debian packages they need and to configure builds.
# shellcheck disable=SC2034  # The lists are for those scripts.

CROSS_COMPILER=(cmake ninja-build g++-mingw-w64-x86-64-posix)
WINE=(wine wine64 fonts-liberation fonts-noto-cjk)
DESKTOP=("${WINE[@]}" xvfb openbox xdotool pulseaudio pulseaudio-utils libasound2-plugins)
SANITIZERS=(cmake ninja-build g++ clang-19 lld-19 libclang-rt-19-dev)
CPP_LINTERS=("${CROSS_COMPILER[@]}" clang-19 clang-format-19 clang-tidy-19)
SCRIPT_LINTERS=(shellcheck flake8 mypy python3-typeshed python3-numpy python3-pil python3-xlib)

# Without LLVM's own symbolizer, which is a large package, a sanitizer's report still names its lines.
export ASAN_OPTIONS=${ASAN_OPTIONS:-allow_addr2line=1} TSAN_OPTIONS=${TSAN_OPTIONS:-allow_addr2line=1}

# configure PRESET [OPTION...]
configure() {
    cmake --no-warn-unused-cli --preset "$@" >/dev/null || return
    # When a preset's compiler has changed, CMake starts the folder afresh and forgets the preset's settings.
    grep -q '^KOOLKEY_WERROR:.*=ON' "build/$1/CMakeCache.txt" || cmake --no-warn-unused-cli --preset "$@" >/dev/null
}

# install_packages NAME...   Touches apt only if something is missing, and leaves standard output alone.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt, so install its counterparts of these yourself: $*" >&2
        return
    fi
    local name missing=() as_root=()
    for name in "$@"; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$name" 2>/dev/null | grep -qx installed ||
            missing+=("$name")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    [[ -n ${package_lists_are_fresh:-} ]] || "${apt[@]}" update </dev/null >&2
    package_lists_are_fresh=yes
    "${apt[@]}" install --no-install-recommends "${missing[@]}" </dev/null >&2
}
