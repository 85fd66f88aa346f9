# shellcheck shell=bash
# Shared by the other scripts: installs missing packages and builds. It prints to standard error.

project_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# missing_packages SECTION...: those of packages.txt that are not installed.
missing_packages() {
    local line section=
    while read -r line; do
        case $line in
        '' | '#'*) ;;
        '['*) section=${line//[][]/} ;;
        *)
            [[ " $* " != *" $section "* ]] ||
                dpkg-query -W -f '${db:Status-Status}\n' "$line" 2>/dev/null | grep -x installed >/dev/null ||
                echo "$line"
            ;;
        esac
    done <"$project_root/scripts/packages.txt"
}

# install_packages SECTION...
install_packages() {
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600)
    if ! command -v apt-get >/dev/null; then
        echo "No apt-get here: assuming that the packages in scripts/packages.txt are installed." >&2
        return
    fi
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    echo "Installing ${missing[*]}" >&2
    "${apt[@]}" update >&2 || echo "Going on with the package lists at hand." >&2
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

# build_target FOLDER TARGET [CMAKE-OPTION...]: FOLDER is relative to the checkout. Two scripts that
# start at once take turns.
build_target() {
    local folder=$project_root/$1 target=$2
    shift 2
    mkdir -p "$folder"
    (
        flock 9
        if (($#)) || [[ ! -e $folder/build.ninja && ! -e $folder/Makefile ]]; then
            CMAKE_GENERATOR=Ninja cmake -S "$project_root" -B "$folder" "$@" || exit
        fi
        cmake --build "$folder" --parallel "$(nproc)" --target "$target"
    ) 9>"$folder/.lock" >&2
}

# Sets LAZYHEAP to the program, unless it is set. In a checkout, builds it if a source is newer.
find_lazyheap() {
    [[ -z ${LAZYHEAP:-} ]] || return 0
    if [[ ! -e $project_root/CMakeLists.txt ]]; then # Installed, in PREFIX/share/lazyheap.
        export LAZYHEAP=$project_root/../../bin/lazyheap
        return
    fi
    export LAZYHEAP=$project_root/build/lazyheap
    local sources=("$project_root"/{support,machine,frontend,harness,finitizations,solver,lazyinit,parallel,analyses,report,cli})
    if [[ ! -x $LAZYHEAP || $(find "${sources[@]}" -name '*.[ch]' -newer "$LAZYHEAP" -print -quit) ]]; then
        [[ -x $LAZYHEAP ]] || install_packages build
        build_target build lazyheap
        touch "$LAZYHEAP"
    fi
}

# run_tests FOLDER [CTEST-OPTION...]
run_tests() {
    ctest --test-dir "$project_root/$1" --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}"
}
