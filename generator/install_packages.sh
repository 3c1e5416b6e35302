#!/bin/sh
# Install the system packages named as arguments, if they are missing, with apt or Homebrew.
set -eu
python=${PYTHON:-python3.15}

has_command() { command -v "$1" >/dev/null 2>&1; }

has_library() {
  "$python" -c 'import ctypes.util, sys; sys.exit(not ctypes.util.find_library(sys.argv[1]))' "$1" ||
    [ -e "/opt/homebrew/lib/lib$1.dylib" ]
}

is_present() {
  case $1 in
    python) "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null ;;
    compiler) has_command cc && [ -e "$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" ] ;;
    pango) has_library pangoft2-1.0 && has_library harfbuzz-subset ;;
    chromium) has_command chromium || has_command google-chrome || [ -d "/Applications/Google Chrome.app" ] ;;
    ghostscript) has_command gs ;;
    firefox) has_command firefox-esr ;;
    webkit) has_command WebKitWebDriver && has_command xvfb-run ;;
    git) has_command git ;;
    japanese) [ -n "$(fc-list :lang=ja 2>/dev/null)" ] ;;
    peers) has_command ps2pdf && { has_command sgt-rect || [ -x /usr/games/sgt-rect ]; } ;;
  esac
}

run_verbosely() {
  echo "+ $*" >&2
  "$@"
}

for package in "$@"; do
  is_present "$package" && continue
  case $package in
    python) apt="python3.15 python3.15-venv" brew=python@3.15 label="Python 3.15 or later, with venv," ;;
    compiler) apt="gcc libc6-dev python3.15-dev" brew="" label="A C compiler, with Python's headers," ;;
    pango) apt="libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0" brew=pango label=Pango ;;
    chromium) apt=chromium brew=google-chrome label="Chromium or Chrome" ;;
    ghostscript) apt=ghostscript brew=ghostscript label=Ghostscript ;;
    firefox) apt=firefox-esr brew="" label="Firefox ESR" ;;
    webkit) apt="webkit2gtk-driver xvfb xauth" brew="" label="WebKitWebDriver, with xvfb-run," ;;
    git) apt=git brew=git label=git ;;
    japanese) apt="fontconfig fonts-ipaexfont-gothic" brew=font-noto-sans-cjk-jp label="A Japanese font" ;;
    peers) apt="sgt-puzzles ghostscript" brew="" label="sgt-rect, with ps2pdf," ;;
  esac
  echo "$label is needed and was not found." >&2
  # shellcheck disable=SC2086  # the lists are meant to split into words
  if has_command apt-get && { [ "$(id -u)" = 0 ] || has_command sudo; }; then
    [ "$(id -u)" = 0 ] && root="env" || root="sudo env"
    run_verbosely $root apt-get update -qq || true
    run_verbosely $root DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $apt || true
  elif has_command brew && [ -n "$brew" ]; then
    run_verbosely brew install $brew || true
  fi
  if ! is_present "$package"; then
    echo "Please install it. With apt: $apt.${brew:+ With Homebrew: $brew.}" >&2
    exit 1
  fi
done
