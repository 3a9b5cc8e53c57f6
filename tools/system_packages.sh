#!/bin/sh
# Installs the Debian packages that the tests and the demo use. Where it may not, it names them.
set -eu
packages="g++ libc6-dev libsdl2-dev libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libsm6 libxi6
libxfixes3 libxkbcommon0 libxrender1 libxxf86vm1 qemu-user gcc-mips-linux-gnu libc6-dev-mips-cross"
command -v chromium >/dev/null || packages="$packages chromium"
command -v npx >/dev/null || packages="$packages npm"

if ! command -v dpkg-query >/dev/null; then
    echo "Make sure that you have what Debian calls:" $packages
    exit
fi
missing=
for package in $packages; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q "ok installed" ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" = 0 ]; then
    as_root=env
elif sudo -n true 2>/dev/null; then
    as_root=sudo
else
    echo "Some packages are missing. To get them: sudo apt-get install$missing"
    exit
fi
echo "Installing$missing"
$as_root apt-get update -qq
$as_root DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >/dev/null
