#!/usr/bin/env bash
# Usage: sudo scripts/check_packaging.sh [STEP...]
# Tries the last commit as a new user would get it. The steps, all by default:
#   prefix   clone, build, install to a prefix, delete the clone and its build, use the installation
#   package  install the Debian package from that build in a bare Debian root, and use it there
#   readme   run the README's two commands on a clone in another bare root
# The roots need debootstrap and take a few gigabytes. MIRROR names a Debian mirror.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

steps=" ${*:-prefix package readme} "
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
cd "$work"

clone() {
    git clone --quiet "file://$project_root" "$1"
}

make_root() {
    install_packages packaging
    # shellcheck source=/dev/null
    debootstrap --variant=minbase "$(source /etc/os-release && echo "$VERSION_CODENAME")" "$1" \
        ${MIRROR:+"$MIRROR"} >"$1.log" || { tail "$1.log" && return 1; }
}

# in_root ROOT COMMANDS: the mounts are private, and vanish with the commands.
in_root() {
    # shellcheck disable=SC2016 # The inner shell expands them.
    unshare --mount bash -ec 'mount -t proc proc "$1/proc"
        exec chroot "$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin \
            DEBIAN_FRONTEND=noninteractive bash -ec "$2"' in_root "$@"
}

if [[ $steps == *" prefix "* || $steps == *" package "* ]]; then
    install_packages build packaging
    clone clone
    cmake -G Ninja -S clone -B clone/build -DLAZYHEAP_TESTS=OFF
    cmake --build clone/build --parallel "$(nproc)"
    cmake --install clone/build --prefix "$work/prefix" >/dev/null
    cpack --config clone/build/CPackConfig.cmake -B packages
    dpkg-deb --field packages/*.deb Depends
    cp -r clone/tests tests
    rm -rf clone
fi

if [[ $steps == *" prefix "* ]]; then
    mkdir scratch
    (cd scratch && ../tests/install/use.sh "$work/prefix")
    echo "=== prefix: passed"
fi

if [[ $steps == *" package "* ]]; then
    make_root package_root
    cp -r packages/*.deb tests package_root/root
    # The first check comes before the user's own tools, which could hide a missing dependency.
    in_root package_root 'cd /root
        apt-get -qq install -y --no-install-recommends ./*.deb >/dev/null
        lazyheap check tests/install/stack.c --scope 3 -DPOPPED=1
        apt-get -qq install -y --no-install-recommends cmake gcc make pkgconf >/dev/null
        tests/install/use.sh /usr'
    echo "=== package: passed"
fi

if [[ $steps == *" readme "* ]]; then
    make_root readme_root
    clone readme_root/root/lazyheap
    in_root readme_root 'cd /root/lazyheap; scripts/quickstart.sh; scripts/test.sh'
    echo "=== readme: passed"
fi
