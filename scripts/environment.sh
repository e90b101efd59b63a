# Shared by ./play and ./check: makes .venv, and keeps it in step with the pinned versions.
# Expects $root, the checkout. Set LITTLEGAMES_VENV to keep the environment elsewhere.

venv=${LITTLEGAMES_VENV:-$root/.venv}
bin=$venv/bin

fail() {
    echo "littlegames: $*" >&2
    exit 1
}

make_venv() {
    for python in python3 python python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -m venv "$venv" >&2 && return
            fail "cannot make $venv (on Debian and Ubuntu, install python3-venv)"
        fi
    done
    fail "Python 3.11 or later is needed, and none was found"
}

# provide [EXTRA]: install the package, with that extra, unless that is already done.
provide() {
    stamp=$venv/installed-${1:-base}
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    [ -x "$bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    echo "Installing what this needs into $venv (only once)..." >&2
    "$bin/python" -m pip --version >/dev/null 2>&1 || make_venv
    "$bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint "$root/constraints.txt" --editable "$root${1:+[$1]}" </dev/null >&2 ||
        fail "the install failed; pip's message above says why"
    printf '%s\n' "$wanted" >"$stamp"
}
