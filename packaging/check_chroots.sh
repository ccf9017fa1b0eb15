#!/usr/bin/env bash
# Try Solo Desktop on two bare Debian systems, as root, after packaging/build.py:
#   deb     no Python: install dist/*.deb, smoke-test it under Xvfb, upgrade it and remove it
#   source  only Python: the README's two commands, on the committed tree
# Usage: packaging/check_chroots.sh WORK_FOLDER [deb] [source]
# Needs debootstrap, xvfb and xdotool. The base system in WORK_FOLDER is made once, and kept.
set -euo pipefail

# Mounts made in a namespace of our own end with this script, however it ends.
[ -n "${OWN_MOUNTS:-}" ] || OWN_MOUNTS=1 exec unshare --mount "$0" "$@"

checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(realpath "${1:?Give a folder to work in.}")
shift
export TMPDIR="$work/shared" DEBIAN_FRONTEND=noninteractive
mkdir -p "$TMPDIR"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

inside() {
    chroot "$root" env HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 "$@"
}

install_packages() {
    inside apt-get install -y -qq --no-install-recommends "$@" >>"$work/apt.log"
}

fresh_system() {
    [ -e "$work/base" ] || debootstrap --variant=minbase bookworm "$work/base"
    root="$work/$1"
    rm -rf --one-file-system "$root"
    cp -a "$work/base" "$root"
    # Reach package registries just as this machine does.
    cp /etc/resolv.conf /etc/hosts "$root/etc/"
    mkdir -p "$root/usr/local/share/ca-certificates" "$root$TMPDIR"
    cp -rT /usr/local/share/ca-certificates "$root/usr/local/share/ca-certificates"
    mount -t proc proc "$root/proc"
    mount --rbind /dev "$root/dev"
    mount --bind "$TMPDIR" "$root$TMPDIR"
    inside apt-get update -qq
}

check_deb() {
    fresh_system deb
    # dist/ may also hold earlier versions.
    # shellcheck disable=SC2012
    cp "$(ls -t "$checkout"/dist/solo-desktop_*.deb | head -n 1)" "$root/tmp/solo-desktop.deb"
    install_packages /tmp/solo-desktop.deb
    ! inside sh -c 'command -v python3' || fail "the package brought Python"
    install_packages git

    # The smoke test runs out here, and starts the executables in there.
    mkdir -p "$work/launchers"
    for path in /usr/bin/solo-desktop /opt/solo-desktop/solo-desktop-app; do
        # shellcheck disable=SC2016
        printf '#!/bin/sh\nexec chroot "%s" env -C "$PWD" %s "$@"\n' "$root" "$path" |
            install /dev/stdin "$work/launchers/$(basename "$path")"
    done
    xvfb-run -a "$checkout/build/venv/bin/python" "$checkout/packaging/smoke.py" "$work/launchers"

    inside sh -c 'mkdir -p /srv/shop/.git && cd /srv/shop && solo-desktop todo add "Keep me"'
    install_packages --reinstall /tmp/solo-desktop.deb
    inside dpkg --purge solo-desktop
    [ ! -e "$root/opt/solo-desktop" ] || fail "removing the package left files behind"
    install_packages /tmp/solo-desktop.deb
    inside env -C /srv/shop solo-desktop todo list | grep "Keep me" || fail "the data was lost"
    echo "ok: the data outlives an upgrade and a removal"
}

check_source() {
    fresh_system source
    install_packages python3
    mkdir "$root/src"
    git -C "$checkout" archive HEAD | tar -x -C "$root/src"

    inside env -C /src python3 scripts/run.py --version
    inside env -C /src -u DISPLAY timeout 20 python3 scripts/run.py >"$work/served" || true
    grep '^http://127.0.0.1' "$work/served" || fail "with no display, nothing was served"

    export root
    xvfb-run -a bash -c "$(declare -f inside open_window); open_window" || fail "no window opened"
    inside env -C /src python3 scripts/check.py
}

open_window() {
    inside env -C /src timeout 600 python3 scripts/run.py &
    local window
    window=$(timeout 600 xdotool search --sync --onlyvisible --name "Solo Desktop") || return
    kill "$(xdotool getwindowpid "$window")"
    wait $! && echo "ok: run.py opened the window"
}

[ $# -gt 0 ] || set -- deb source
for check in "$@"; do
    "check_$check"
done
echo "All chroot checks passed."
