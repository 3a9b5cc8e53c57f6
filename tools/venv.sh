#!/bin/sh
# Makes a virtual environment with the one Python version that a bpy wheel is built for.
# usage: venv.sh FOLDER VERSION REQUIREMENTS
set -eu
for python in "python$2" python3 "${PYENV_ROOT:-$HOME/.pyenv}/versions/$2".*/bin/python; do
    if "$python" --version 2>/dev/null | grep -q "^Python $2\."; then
        "$python" -m venv "$1"
        exec "$1/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile -r "$3"
    fi
done
echo "This needs Python $2. Install it as python$2, or with pyenv." >&2
exit 1
