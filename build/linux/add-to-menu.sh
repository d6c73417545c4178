#!/bin/sh
# Puts Lede Desk in this user's applications menu, and has .ledes and .handoff files open in it.
# Run it again after moving the folder. With --remove, it undoes this.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/lede-desk.desktop
icon=$data/icons/hicolor/scalable/apps/lede-desk.svg
types=$data/mime/packages/lede-desk.xml

if [ "${1:-}" = --remove ]; then
  rm -f "$entry" "$icon" "$types"
  done="Lede Desk is no longer in your applications menu."
else
  mkdir -p "${entry%/*}" "${icon%/*}" "${types%/*}"
  cat "$here/menu/lede-desk.svg" >"$icon"
  cat "$here/menu/lede-desk.xml" >"$types"
  # A desktop entry escapes a quoted argument once for the command, and again for the file.
  program=$(printf '%s' "$here/desk" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
  {
    grep -v '^Exec=' "$here/menu/lede-desk.desktop"
    printf 'Exec="%s" open %%F\n' "$program"
  } >"$entry"
  done="Lede Desk is now in your applications menu."
fi
# A desktop that lacks these does without them.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
echo "$done"
