#!/bin/sh
# Runs mypy on the add-on under its real package name, whatever the checkout's folder is called.
# usage: typecheck.sh MYPY
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
package=$root/build/typecheck/liminal64
rm -rf "$package" && mkdir -p "$package"
cp -Rp "$root"/*.py "$root/addon" "$root/cli" "$root/examples" "$root/exporters" "$root/operators" "$root/panels" "$package"
cd "$package/.." && exec "$1" --config-file "$root/pyproject.toml" --package liminal64
