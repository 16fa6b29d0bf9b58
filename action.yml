name: floatclean
description: Find accidental FP64 and narrow memory accesses in CUDA, HIP and OpenCL code

inputs:
  paths:
    description: Files and folders to check, one on each line
    default: .
  args:
    description: More options for `floatclean check`, quoted as in a shell
    default: ""
  sarif-file:
    description: Also write the findings as SARIF to this file
    default: ""
  program:
    description: An installed floatclean to use; by default the release's build, or else one that is built once and cached
    default: ""

runs:
  using: composite
  steps:
    # Only a release has a tarball under its name. Any other revision is built.
    - id: download
      if: inputs.program == ''
      shell: bash
      env:
        RELEASES: ${{ github.server_url }}/${{ github.action_repository }}/releases/download
        TAG: ${{ github.action_ref }}
      run: |
        tarball=$RUNNER_TEMP/floatclean.tar.gz
        if curl -fsSL --retry 3 -o "$tarball" "$RELEASES/$TAG/floatclean-${TAG#v}-linux-$(uname -m).tar.gz"; then
          mkdir -p "$RUNNER_TEMP/floatclean"
          tar -xzf "$tarball" -C "$RUNNER_TEMP/floatclean" --strip-components=1
        else
          echo "missing=true" >>"$GITHUB_OUTPUT"
        fi

    - id: sources
      if: steps.download.outputs.missing == 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find CMakeLists.txt cmake include lib tool -type f -print0 | sort -z |
          xargs -0 sha256sum /etc/os-release | sha256sum)
        echo "key=floatclean-$RUNNER_ARCH-${hash%% *}" >>"$GITHUB_OUTPUT"

    # Saved at once: a combined cache step would save nothing when the check fails.
    - id: restore
      if: steps.download.outputs.missing == 'true'
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/floatclean
        key: ${{ steps.sources.outputs.key }}

    - id: build
      if: steps.download.outputs.missing == 'true' && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/utils/install" "$RUNNER_TEMP/floatclean"'

    - if: steps.build.outcome == 'success'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/floatclean
        key: ${{ steps.sources.outputs.key }}

    - id: check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        PROGRAM: ${{ inputs.program }}
      run: |
        mapfile -t paths < <(grep . <<<"$PATHS")
        # xargs reads the quotes, and runs nothing that the text holds.
        mapfile -d '' options < <(xargs -r printf '%s\0' <<<"$ARGS")
        wait $!
        check=("${PROGRAM:-$RUNNER_TEMP/floatclean/bin/floatclean}" check "${paths[@]}")
        status=0
        "${check[@]}" --format=github "${options[@]}" || status=$?
        if [[ -n $SARIF_FILE ]]; then
          "${check[@]}" --format=sarif --output "$SARIF_FILE" "${options[@]}" >/dev/null || status=$?
        fi
        exit "$status"
