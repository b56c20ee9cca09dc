# shellcheck shell=bash
# Sourced by the other scripts: the Debian packages that they need, and a way to get them.

# shellcheck disable=SC2034
EDITOR_PACKAGES=(
  gcc libc6-dev libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon0 libxkbcommon-x11-0
  libfontconfig1 libvulkan1 mesa-vulkan-drivers
)
# shellcheck disable=SC2034
WINDOW_TEST_PACKAGES=(xvfb xauth xdotool openbox libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libglx-mesa0)

# Installs those of the named packages that are missing. Without apt it does nothing.
install_missing() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing missing packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

require_cargo() {
  command -v cargo >/dev/null && return
  echo "Peffect is built with Rust 1.95 or newer. Install it from https://rustup.rs and try again." >&2
  exit 1
}
