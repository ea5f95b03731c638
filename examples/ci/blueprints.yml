# A GitHub Actions job that gates pull requests. Copy it to .github/workflows/ of a repository that
# keeps its blueprints in blueprints/, beside trust.json, policy.json and abp.lock.
#
# It reads three repository variables, which a pull request cannot change:
#
#   ABP_DEB_URL, ABP_DEB_SHA256   where you keep a .deb that `make package` built on the runner's
#                                 system, and its checksum
#   ABP_ACCEPTED                  the digests of reviewed releases, with spaces between them
#
# A pull request can change this file, so require an owner's review of it, and of
# trust.json and policy.json.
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

      # A symbolic link becomes a plain file here, and is denied. It could lead out of either tree.
      - name: Unpack the target branch and the proposal
        run: |
          git -c core.symlinks=false worktree add --quiet --detach "$RUNNER_TEMP/target" HEAD^
          git -c core.symlinks=false worktree add --quiet --detach "$RUNNER_TEMP/proposal" HEAD
          mkdir -p "$RUNNER_TEMP/target/blueprints"

      # The target's trust and policy decide, so a pull request cannot bring its own key or rules.
      # Its own must hold too: one that revokes a key also replaces or removes what that key signed.
      - name: Verify every blueprint
        working-directory: ${{ runner.temp }}/proposal
        run: |
          abp verify blueprints --trust ../target/trust.json --policy ../target/policy.json --format github
          abp verify blueprints --trust trust.json --policy policy.json --lock abp.lock --format github --quiet

      # The target's lock remembers even an id that was removed. abp.lock must be just that, brought
      # up to date by `abp lock`.
      - name: Refuse a replay, a reused number and any other edit of the lock
        working-directory: ${{ runner.temp }}/proposal
        run: |
          abp lock blueprints --lock ../target/abp.lock
          abp canon ../target/abp.lock --pretty >../expected.lock
          abp canon abp.lock --pretty | diff --unified --ignore-matching-lines='^  ".schema"' ../expected.lock -

      - name: Hold back what is new or wider, until its digest is accepted
        working-directory: ${{ runner.temp }}/proposal
        env:
          ACCEPTED: ${{ vars.ABP_ACCEPTED }}
        run: |
          read -ra digests <<<"${ACCEPTED//[[:space:]]/ }"
          abp diff ../target/blueprints blueprints --trust ../target/trust.json \
            "${digests[@]/#/--accept=}" --format markdown >>"$GITHUB_STEP_SUMMARY"
