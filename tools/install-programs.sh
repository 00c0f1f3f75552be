#!/bin/sh
# Installs those of the named needs that this machine lacks, with apt or Homebrew.
# Usage: install-programs.sh [venv] [tesseract] [adb] [chromium] [fonts] [compiler] [hunspell] [npm]
set -eu
PYTHON=${PYTHON:-python3}

has() { command -v "$1" >/dev/null 2>&1; }

is_met() {
    case $1 in
        venv) "$PYTHON" -c 'import ensurepip' 2>/dev/null ;;
        tesseract) tesseract --list-langs 2>/dev/null | grep -qx rus ;;
        fonts) find /usr/share/fonts ~/Library/Fonts -name DejaVuSans.ttf 2>/dev/null | grep -q . ;;
        compiler) has cc && "$PYTHON" -c 'import os, sys, sysconfig
sys.exit(not os.path.exists(sysconfig.get_path("include") + "/Python.h"))' ;;
        hunspell) test -f /usr/share/hunspell/ru_RU.dic ;;
        *) has "$1" ;;
    esac
}

apt_packages() {
    case $1 in
        venv) echo python3-venv ;;
        tesseract) echo tesseract-ocr tesseract-ocr-rus ;;
        fonts) echo fonts-dejavu-core ;;
        compiler) echo gcc libc6-dev python3-dev ;;
        hunspell) echo hunspell-ru ;;
        *) echo "$1" ;;
    esac
}

brew_packages() {
    case $1 in
        tesseract) echo tesseract tesseract-lang ;;
        adb) echo android-platform-tools ;;
        chromium) echo chromium ;;
        fonts) echo font-dejavu ;;
        npm) echo node ;;
    esac
}

missing=
for need; do is_met "$need" || missing="$missing $need"; done
[ -n "$missing" ] || exit 0

echo "Installing:$missing"
if has apt-get; then
    sudo=; [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        $(for need in $missing; do apt_packages "$need"; done) >/dev/null
elif has brew; then
    brew install $(for need in $missing; do brew_packages "$need"; done)
else
    echo "Neither apt nor Homebrew is here. Install these yourself:$missing" >&2
    exit 1
fi
