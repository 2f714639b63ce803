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
    - name: Build skillvet
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && tools/setup && make -s
    - name: Scan
      shell: bash
      env:
        SKILLS: ${{ inputs.path }}
        FAIL_ON: ${{ inputs.fail-on }}
        POLICY: ${{ inputs.policy }}
        BASELINE: ${{ inputs.baseline }}
        SARIF: ${{ inputs.sarif }}
      run: PATH="$GITHUB_ACTION_PATH/build:$PATH" "$GITHUB_ACTION_PATH/tools/action"
