# A GitHub Actions job that gates pull requests. Copy it to .github/workflows/ of a repository that
# keeps its blueprints, and nothing else, in blueprints/, and its trust table in trust.json.
#
# It reads three repository variables, which a pull request cannot change:
#
#   ABP_DEB_URL, ABP_DEB_SHA256   where you keep a .deb that `make package` built on the runner's
#                                 system, and its checksum
#   ABP_ACCEPTED                  the digests of reviewed releases, with spaces between them
#
# A pull request can change this file, so require an owner's review of it and of trust.json.
name: blueprints
on: pull_request
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  gate:
    runs-on: ubuntu-24.04
    steps:
      # HEAD is the pull request's merge commit, and HEAD^ the branch that it would go into.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false

      - name: Install abp
        env:
          URL: ${{ vars.ABP_DEB_URL }}
          SHA256: ${{ vars.ABP_DEB_SHA256 }}
        run: |
          curl --fail --silent --show-error --location "$URL" --output "$RUNNER_TEMP/abp.deb"
          sha256sum --check <<<"$SHA256  $RUNNER_TEMP/abp.deb"
          sudo apt-get update
          sudo apt-get install --yes "$RUNNER_TEMP/abp.deb"

      # Trust comes from the target branch, so that a pull request cannot bring its own key.
      - name: Verify every blueprint
        run: |
          git show HEAD^:trust.json >"$RUNNER_TEMP/trust.json"
          abp verify blueprints --trust "$RUNNER_TEMP/trust.json"

      # Both releases come from git, where a symbolic link is only text, and so is denied.
      - name: Hold back what is new or wider, until its digest is accepted
        env:
          ACCEPTED: ${{ vars.ABP_ACCEPTED }}
        run: |
          git diff -z --name-only --no-renames --diff-filter=d HEAD^ HEAD -- blueprints \
            >"$RUNNER_TEMP/changed"
          flags=(--trust "$RUNNER_TEMP/trust.json" --format markdown)
          held=0
          while IFS= read -r -d '' file; do
            old=$RUNNER_TEMP/old-${file##*/} new=$RUNNER_TEMP/new-${file##*/}
            git show "HEAD:$file" >"$new"
            digest=$(abp digest "$new" --trust "$RUNNER_TEMP/trust.json")
            if git show "HEAD^:$file" >"$old" 2>/dev/null; then
              abp diff "$old" "$new" "${flags[@]}" >>"$GITHUB_STEP_SUMMARY" && continue
            else
              abp show "$new" "${flags[@]}" >>"$GITHUB_STEP_SUMMARY"
            fi
            [[ $ACCEPTED == *"$digest"* ]] && continue
            echo "::error::Review this release, then add $digest to ABP_ACCEPTED"
            held=1
          done <"$RUNNER_TEMP/changed"
          exit "$held"
