#!/usr/bin/env bash
# Try the committed tree on Windows Python under wine:
#   tests      the store, lease and stdio tests
#   build      the bundle and its installer, left in WORK_FOLDER
#   installer  install that, smoke-test it, upgrade it with an agent connected, and uninstall it
# Usage: packaging/check_wine.sh WORK_FOLDER [tests] [build] [installer]
# Needs nsis, xvfb, and what wine/prepare.sh names. The wine prefix is made once, and kept.
set -euo pipefail

[ -n "${OWN_DISPLAY:-}" ] || OWN_DISPLAY=1 exec xvfb-run -a -s "-screen 0 1440x900x24" "$0" "$@"

checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(realpath "${1:?Give a folder to work in.}")
shift
mkdir -p "$work"
# shellcheck source=packaging/wine/prepare.sh
. "$checkout/packaging/wine/prepare.sh"

[ -e "$drive/src" ] || git init -q "$drive/src"
cd "$drive/src"
git fetch -q "$checkout" HEAD
git reset -q --hard FETCH_HEAD

check_tests() {
    windows python -c "import sys; sys.path[0] = 'scripts'; import bootstrap as b; b.Environment().install('dev')"
    WINEQT_QPA_PLATFORM=offscreen windows .venv/Scripts/python.exe -m pytest -q \
        tests/store tests/core/leases tests/server/{stdio,test_wire.py,tools/test_lease_tools.py}
}

check_build() {
    rm -f dist/*-setup.exe
    windows python packaging/build.py --bundle-only
    cp "$(python3 packaging/windows.py)" "$work/"
}

check_installer() {
    windows build/venv/Scripts/python.exe packaging/setup_check.py dist/*-setup.exe
}

[ $# -gt 0 ] || set -- tests build installer
for check in "$@"; do
    "check_$check"
done
echo "All wine checks passed."
