#!/usr/bin/env bash
# Builds the Windows program and its installer on Debian, and self-tests both under Wine.
# It needs micromamba and uv. Its Windows Python and Wine folder stay in dist/.wine for next time.
set -euo pipefail
cd "$(dirname "$0")/../.."
[ -n "${DISPLAY:-}" ] || exec xvfb-run --auto-servernum -s "-screen 0 1400x900x24" bash build/windows/wine.sh

for tool in micromamba uv; do
  command -v "$tool" >/dev/null || { echo "Install $tool first." >&2; exit 1; }
done
bash build/linux/packages.sh wine wine64 nsis binutils-mingw-w64-x86-64 fonts-liberation

work=$PWD/dist/.wine
python=$work/python
system=$work/prefix/drive_c/windows/system32
export MAMBA_ROOT_PREFIX=$work/mamba WINEPREFIX=$work/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
# Without its device drivers, Wine looks at a file three times as fast.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedevice.exe="
trap 'wineserver -k || true' EXIT # this prefix's server only

# Windows Python starts under Wine only if its three streams are pipes.
piped() { : | wine "$@" 2>&1 | cat; }

# Makes a system library that only forwards. Its input has lines of "name = library.name".
stand_in() {
  { echo EXPORTS; cat; } >"$work/forwards.def"
  x86_64-w64-mingw32-as /dev/null -o "$work/empty.o"
  x86_64-w64-mingw32-ld --shared -e 0 -o "$system/$1" "$work/empty.o" "$work/forwards.def"
}

echo "== Windows Python"
[ -d "$python" ] || micromamba create -qy -p "$python" --platform win-64 -c conda-forge python=3.12 icu
# Made on Linux, it has both lib and Lib, which Windows takes for one folder.
rm -rf "${python:?}/lib" "$python/DLLs/_wmi.pyd" "$python/Library/bin/icuuc.dll"
uv pip install --quiet --target "$python/Lib/site-packages" --only-binary :all: \
  --python-version 3.12 --python-platform x86_64-pc-windows-msvc \
  --constraint build/constraints.txt --requirements pyproject.toml pyinstaller

echo "== Wine"
wineboot --init
wine winecfg -v win10
# Qt expects Windows' own ICU, whose names carry no version.
icu=$(basename "$python"/Library/bin/icuuc[0-9]*.dll .dll)
cp "$python/Library/bin/"icu{uc,dt}"${icu#icuuc}.dll" "$system"
x86_64-w64-mingw32-objdump -p "$python/Lib/site-packages/PySide6/Qt6Core.dll" |
  awk -v dll="$icu" -v version="${icu#icuuc}" '
    /DLL Name/ { wanted = ($3 == "icuuc.dll") }
    wanted && $3 ~ /^(u|UCNV)/ { print $3 " = " dll "." $3 "_" version }' |
  stand_in icuuc.dll
# The workbook reader gets random numbers from a library that Wine 8 lacks.
[ -e "$system/bcryptprimitives.dll" ] ||
  echo "ProcessPrng = advapi32.SystemFunction036" | stand_in bcryptprimitives.dll
# Wine's C runtime lacks functions that NumPy calls.
cp --remove-destination "$python/ucrtbase.dll" "$system"
wine reg add 'HKCU\Software\Wine\DllOverrides' /v ucrtbase /d native,builtin /f >/dev/null

echo "== Build and self-test"
WINEPATH=$(winepath -w "$python/Library/bin") piped "$python/python.exe" -m build.package

echo "== Installer"
version=$(python3 -c 'import desk; print(desk.__version__)')
installer=$PWD/dist/lede-desk-$version-windows-x86_64-setup.exe
# A 64-bit installer, since 64-bit Wine runs no other.
makensis -V2 "-XTarget amd64-unicode" "-DVERSION=$version" "-DOUT=$installer" build/windows/installer.nsi
wine "$installer" /S
installed=$(echo "$WINEPREFIX"/drive_c/users/*/AppData/Local/Programs/"Lede Desk")
wine reg query 'HKCU\Software\Classes\LedeDesk.ledes\shell\open\command'

echo "== The windowed program, as installed"
# Wine drops variables that start with QT_, and passes on those that start with WINEQT_.
WINEQT_QPA_PLATFORM=windows:darkmode=0 piped "$installed/Lede Desk.exe" selftest --on-screen \
  --screenshots "$(winepath -w dist/windows-screenshots)"

echo "== Uninstaller"
wine "$installed/Uninstall.exe" /S
wineserver --wait
[ ! -e "$installed" ] || { echo "The uninstaller left files in $installed" >&2; exit 1; }
echo "Passed. Now look at the pictures in dist/windows-screenshots."
