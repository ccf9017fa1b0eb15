#!/usr/bin/env bash
# Sourced with $work set: makes a wine prefix with Windows Python and git there, once, and defines
# `windows`.
# Needs micromamba, and Debian's wine, wine64, gcc-mingw-w64-x86-64, libz-mingw-w64-dev and dpkg-dev.

: "${work:?}"
export WINEPREFIX="$work/prefix" WINEDEBUG=-all
export WINEDLLOVERRIDES="mscms=n;mscoree,mshtml,winemenubuilder.exe="
export WINEPATH='C:\Python;C:\Python\Library\bin;C:\Git\bin'
drive="$WINEPREFIX/drive_c"

# Python under wine cannot use a Unix file as a standard stream, only a pipe.
windows() {
    true | wine "$@" 2>&1 | sed -u '/wine32\|multiarch needs\|add-architecture/d'
}

# Windows has ICU built in, and wine does not. conda-forge's build has the version in every name, so
# this makes a library that forwards the plain names, which Qt imports, to those.
add_icu() {
    local library version
    micromamba create -qy -p "$work/icu" --platform win-64 -c conda-forge icu
    library=$(echo "$work"/icu/Library/bin/icuuc[0-9]*.dll)
    version=$(basename "$library" | tr -dc 0-9)
    cp "$library" "$work/icu/Library/bin/icudt$version.dll" "$drive/windows/system32/"
    {
        echo EXPORTS
        x86_64-w64-mingw32-objdump -p "$library" |
            sed -nE "s/.*\] ((ucnv|UCNV)_\w+)_$version\$/\1 = icuuc$version.\1_$version/p"
    } >"$work/icuuc.def"
    x86_64-w64-mingw32-gcc -shared -o "$drive/windows/system32/icuuc.dll" "$work/icuuc.def"
}

# Workers need a git that is a Windows program. This builds Debian's source of it, without the parts
# that use the network or a shell.
add_git() (
    mkdir -p "$work/git/lists/partial" "$drive/Git/bin"
    cd "$work/git" || exit
    echo "deb-src http://deb.debian.org/debian bookworm main" >sources.list
    own=(-qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::Etc::SourceParts=-")
    own+=(-o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
    apt-get "${own[@]}" update
    apt-get "${own[@]}" source git
    cd git-*/ || exit
    # These names of headers work only where case does not matter.
    sed -i -E 's/<(NTSecAPI|Psapi|tlHelp32)\.h>/\L&/' wrapper.c compat/win32/*.c
    make -s git.exe uname_S=MINGW uname_R=3 MSYSTEM=MINGW64 CFLAGS=-w LDFLAGS=-static \
        CC=x86_64-w64-mingw32-gcc AR=x86_64-w64-mingw32-ar RC="x86_64-w64-mingw32-windres -O coff" \
        NO_{CURL,EXPAT,GETTEXT,ICONV,OPENSSL}=1 USE_LIBPCRE= HAVE_LIBCHARSET_H=
    cp git.exe "$drive/Git/bin/"
)

if [ ! -e "$work/prepared" ]; then
    windows wineboot --init
    windows winecfg -v win10
    micromamba create -qy -p "$drive/Python" --platform win-64 -c conda-forge python=3.11
    # micromamba makes this folder for Linux, and Windows would confuse it with Python's Lib.
    rm -rf "$drive/Python/lib"
    add_icu
    for source in "$(dirname "${BASH_SOURCE[0]}")"/*.c; do
        x86_64-w64-mingw32-gcc -shared -o "$drive/windows/system32/$(basename "$source" .c).dll" "$source"
    done
    touch "$work/prepared"
fi
[ -e "$drive/Git/bin/git.exe" ] || add_git
