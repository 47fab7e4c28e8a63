#!/bin/sh
# Needs only Python 3.11 or later. Everything is installed into .venv.
#
#   ./build.sh              make the wheel and the extension's zip in dist/
#   ./build.sh demo [ARGS]  run `linkd demo`
#   ./build.sh test [ARGS]  run pytest, first getting Chromium if there is none
set -eu
cd "$(dirname "$0")"

fail() {
    echo "$1" >&2
    exit 1
}

make_venv() {
    .venv/bin/python -m pip --version >/dev/null 2>&1 && return
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11 python}; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -m venv .venv || fail "Install Python's venv module (Debian: python3-venv)."
            return
        fi
    done
    fail "linkd needs Python 3.11 or later. Install it, or set PYTHON to its path."
}

# install NAME PIP_ARGUMENTS: skipped while pyproject.toml is as it was at NAME's last install.
install() {
    stamp=".venv/installed-$1.toml"
    shift
    make_venv
    cmp -s pyproject.toml "$stamp" && return
    echo "Installing into .venv. The first time takes a minute or two." >&2
    .venv/bin/python -m pip install --quiet --disable-pip-version-check "$@"
    cp pyproject.toml "$stamp"
}

# Without asking for a password: only where this already runs as root on Debian or its kin.
apt_install() {
    [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null && apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# Training needs LightGBM, whose wheel leaves OpenMP to the system, and not all have it.
get_openmp() {
    .venv/bin/python -c 'import lightgbm' 2>/dev/null || apt_install libgomp1 ||
        { command -v brew >/dev/null && brew install libomp; } ||
        fail "Install OpenMP (Debian: libgomp1; macOS: libomp), then run this again."
}

has_chromium() {
    chromium --version >/dev/null 2>&1 || chromium-browser --version >/dev/null 2>&1
}

get_chromium() {
    has_chromium && return
    apt_install chromium fonts-dejavu-core && has_chromium && return
    .venv/bin/playwright install chromium --no-shell ||
        fail "Could not get a browser. Install Chromium, then run this again."
}

task=${1:-dist}
[ $# -eq 0 ] || shift
case $task in
demo)
    install demo --editable .
    exec .venv/bin/linkd demo "$@"
    ;;
test)
    install test --editable '.[dev]'
    get_openmp
    get_chromium
    PATH="$PWD/.venv/bin:$PATH" exec pytest "$@"
    ;;
dist)
    install dist build
    rm -f dist/linkd-*
    .venv/bin/python -m build --wheel --outdir dist >/dev/null
    (cd extension && ../.venv/bin/python -m zipfile --create ../dist/linkd-extension.zip ./*)
    ls dist/linkd-*
    ;;
*)
    fail "Usage: ./build.sh [demo | test] [ARGUMENTS]"
    ;;
esac
