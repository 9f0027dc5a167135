#!/bin/sh
# lint.sh lint     checks the layers and the format of every source file, and runs clang-tidy, ruff and mypy
# lint.sh format   rewrites the files in the project's format
set -eu
scripts/setup.sh lint
scripts/python_env.sh
tools=build/venv
sources=$(git ls-files --cached --others --exclude-standard '*.h' '*.cpp' '*.cl' '*.cu')

# shellcheck disable=SC2086
if [ "$1" = format ]; then
  clang-format -i $sources
  exec $tools/bin/ruff format
fi
# shellcheck disable=SC2086
clang-format --dry-run -Werror $sources
$tools/bin/python scripts/check_layers.py
$tools/bin/ruff format --check
$tools/bin/ruff check
$tools/bin/mypy

# The release build is a unity build, so each system header is parsed once for many files.
run-clang-tidy -p build -quiet -j "$(nproc)" > build/clang-tidy.log 2>&1 || {
  grep -v 'warnings generated\|^clang-tidy' build/clang-tidy.log
  exit 1
}
echo "clang-tidy: clean"
