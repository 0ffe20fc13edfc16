name: toolform
description: Lint a site's WebMCP forms for naming, consent, privacy and schema problems
branding:
  icon: check-square
  color: blue

inputs:
  paths:
    description: The files and folders to check, one a line
    default: .
  syntax:
    description: The syntax of named files, and of the .html files in folders. Use html for a built site
    default: ""
  config:
    description: The config file. By default toolform.toml is used if there is one
    default: ""
  sarif-file:
    description: Also write the findings to this file, for code scanning
    default: ""
  args:
    description: More flags for toolform lint, separated by white space
    default: ""

outputs:
  exit-code:
    description: 0 if clean, 1 if problems were found, 2 if something could not be checked
    value: ${{ steps.lint.outputs.exit-code }}

# Inputs reach the script through env alone, so that none is ever read as code.
runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh" locate

    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.locate.outputs.folder }}
        key: ${{ steps.locate.outputs.key }}

    # A job's own Go stays as it is: it fetches a newer toolchain if it must.
    - if: steps.cache.outputs.cache-hit != 'true' && steps.locate.outputs.has-go != 'true'
      uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false

    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh" build

    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.locate.outputs.folder }}
        key: ${{ steps.locate.outputs.key }}

    - id: lint
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SYNTAX: ${{ inputs.syntax }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh" lint
