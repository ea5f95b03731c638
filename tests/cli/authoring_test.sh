#!/usr/bin/env bash
# The manual's walk-through, from an empty folder to a signed, converted and reviewed release.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=manual.sh
source "$ROOT/tests/cli/manual.sh"

run_page docs/authoring.md
