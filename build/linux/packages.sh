#!/usr/bin/env bash
# Installs what testing and building need on Debian or Ubuntu, and any packages given as arguments.
set -euo pipefail

wanted=(
  binutils desktop-file-utils fonts-dejavu-core xauth xvfb
  libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libgssapi-krb5-2 libwayland-cursor0
  libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0
  "$@"
)
python3 -c 'import ensurepip' 2>/dev/null || wanted+=(python3-venv)

if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "${wanted[@]}" 2>/dev/null | grep -cx installed)" -lt "${#wanted[@]}" ]; then
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${wanted[@]}"
fi
