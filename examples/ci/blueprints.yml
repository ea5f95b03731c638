# A GitHub Actions job that gates pull requests. Copy it to .github/workflows/ of a repository that
# keeps its blueprints in blueprints/, beside trust.json, policy.json and abp.lock.
#
# It reads four repository variables, which a pull request cannot change:
#
#   ABP_DEB_URL, ABP_DEB_SHA256   where you keep a .deb that `make package` built on the runner's
#                                 system, and its checksum
#   ABP_ACCEPTED                  the digests of reviewed releases, with spaces between them
#   ABP_ROLLBACK_FOR              the number of a pull request that may go back to a lower release
#
# A pull request can change this file, so require an owner's review of it, and of
# trust.json and policy.json. Also require that branches are up to date before they merge, or a pull
# request that passed before a key was revoked could be merged after that.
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
    env:
      ROLLBACK: ${{ vars.ABP_ROLLBACK_FOR == github.event.number && '--allow-rollback' || '' }}
    steps:
      # HEAD is the pull request's merge commit, and HEAD^ the branch that it would go into.
      - uses: actions/checkout@v7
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

      # A link or a submodule could show a host other files than this job sees.
      - name: Unpack the target branch, and take only plain files
        run: |
          git worktree add --quiet --detach "$RUNNER_TEMP/target" HEAD^
          mkdir -p "$RUNNER_TEMP/target/blueprints"
          git ls-tree -r HEAD -- blueprints trust.json policy.json abp.lock |
            awk '!/^100/ { print "::error::not a plain file: " $0; found = 1 } END { exit found }'

      # The target's trust and policy decide, so a pull request cannot bring its own key or rules.
      # Its own must hold too: one that revokes a key also replaces or removes what that key signed.
      - name: Verify every blueprint
        run: |
          abp verify blueprints --format github \
            --trust "$RUNNER_TEMP/target/trust.json" --policy "$RUNNER_TEMP/target/policy.json"
          abp verify blueprints --format github --trust trust.json --policy policy.json --lock abp.lock --quiet

      # The target's lock remembers even an id that was removed. abp.lock must be just that, brought
      # up to date by `abp lock`, though in any layout.
      - name: Refuse a replay, a reused number and any other edit of the lock
        run: |
          abp lock blueprints --lock "$RUNNER_TEMP/target/abp.lock" ${ROLLBACK:+"$ROLLBACK"}
          plain() { abp canon "$1" | abp canon - --pretty | grep -v '^  ".schema"'; }
          plain "$RUNNER_TEMP/target/abp.lock" >"$RUNNER_TEMP/expected.lock"
          plain abp.lock | diff --unified "$RUNNER_TEMP/expected.lock" -

      - name: Hold back what is new or wider, until its digest is accepted
        env:
          ACCEPTED: ${{ vars.ABP_ACCEPTED }}
        run: |
          read -ra digests <<<"${ACCEPTED//[[:space:]]/ }"
          abp diff "$RUNNER_TEMP/target/blueprints" blueprints --trust "$RUNNER_TEMP/target/trust.json" \
            "${digests[@]/#/--accept=}" ${ROLLBACK:+"$ROLLBACK"} --format markdown >>"$GITHUB_STEP_SUMMARY"
