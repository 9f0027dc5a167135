#!/bin/sh
# Makes build/venv, with the packages of python/requirements.txt, unless it has them already.
set -eu
scripts/setup.sh venv
if ! cmp -s python/requirements.txt build/venv/requirements.txt; then
  /usr/bin/python3 -m venv build/venv
  build/venv/bin/python -m pip install -q -r python/requirements.txt
  cp python/requirements.txt build/venv/
fi
