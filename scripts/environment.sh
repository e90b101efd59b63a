# Shared by ./play and ./check: makes .venv, and keeps it in step with the pinned versions.
# Expects $root, the checkout. Set LITTLEGAMES_VENV to keep the environment elsewhere.

venv=${LITTLEGAMES_VENV:-$root/.venv}
bin=$venv/bin

# The newest Python 3 for which the pins have wheels. Numba left Intel Macs before 3.14.
newest_suited=14
[ "$(uname -sm)" != "Darwin x86_64" ] || newest_suited=13

fail() {
    echo "littlegames: $*" >&2
    exit 1
}

# find_python MINOR: print an interpreter from 3.11 to 3.MINOR.
find_python() {
    for python in python3 python python3.14 python3.13 python3.12 python3.11 python3.15; do
        if "$python" -c "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $1))" \
            >/dev/null 2>&1; then
            echo "$python"
            return
        fi
    done
    return 1
}

make_venv() {
    python=$(find_python $newest_suited || find_python 99) ||
        fail "Python 3.11 or later is needed, and none was found"
    "$python" -m venv "$venv" >&2 ||
        fail "cannot make $venv (on Debian and Ubuntu, install python3-venv)"
}

pip_install() {
    "$bin/python" -m pip install --quiet --disable-pip-version-check "$@" </dev/null >&2
}

# install_package [EXTRA]: the pinned versions or, where those have no wheels, some that do.
install_package() {
    package=$root${1:+[$1]}
    if [ "${1:-}" = dev ]; then  # The checks mean little with other versions.
        pip_install --constraint "$root/constraints.txt" --editable "$package"
    elif ! pip_install --only-binary :all: --constraint "$root/constraints.txt" \
        --editable "$package" 2>/dev/null; then
        echo "The pinned versions would not install here; trying others that have wheels..." >&2
        pip_install --only-binary :all: --editable "$package"
    fi
}

# provide [EXTRA]: install the package, with that extra, unless that is already done.
provide() {
    needed=${1:-base}
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    [ -x "$bin/python" ] && [ "$(cat "$venv/installed-$needed" 2>/dev/null)" = "$wanted" ] && return
    echo "Installing what this needs into $venv (only once)..." >&2
    "$bin/python" -m pip --version >/dev/null 2>&1 || make_venv
    install_package "$@" ||
        fail "the install failed; pip's message above says why, and docs/install.md what installs where"
    rm -f "$venv"/installed-*
    for extra in base lab train dev; do  # Each holds those before it.
        printf '%s\n' "$wanted" >"$venv/installed-$extra"
        [ "$extra" != "$needed" ] || break
    done
}
