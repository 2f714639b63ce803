name: skillvet
description: Scans agent skills and writes the findings as SARIF.
inputs:
  path:
    description: A skill's folder, or a tree of skills.
    default: .
  fail-on:
    description: The verdict from which the step fails (suspicious, malicious or never).
    default: suspicious
  policy:
    description: A policy file.
  baseline:
    description: A baseline of accepted findings.
  sarif:
    description: Where to write the SARIF log.
    default: skillvet.sarif
runs:
  using: composite
  steps:
    - name: Name this version of skillvet
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$({ cat /etc/os-release && find . -name .git -prune -o -type f -print0 | sort -z | xargs -0 sha256sum; } | sha256sum)
        echo "digest=${digest%% *}" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/skillvet
        key: skillvet-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - name: Install skillvet
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash

      run: '"$GITHUB_ACTION_PATH/tools/action-install" "$RUNNER_TEMP/skillvet"'
    # Saved before the scan, which fails the job when it finds something.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/skillvet
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - name: Scan
      shell: bash
      env:
        SKILLS: ${{ inputs.path }}
        FAIL_ON: ${{ inputs.fail-on }}
        POLICY: ${{ inputs.policy }}
        BASELINE: ${{ inputs.baseline }}
        SARIF: ${{ inputs.sarif }}
      run: PATH="$RUNNER_TEMP/skillvet/bin:$PATH" "$GITHUB_ACTION_PATH/tools/action"
