name: testprint
description: Turns test results into reports, writes the job summary, and fails the job if the tests did not pass
branding:
  icon: file-text
  color: blue

inputs:
  results:
    description: Result files, folders or archives, one on each line. A line may be a pattern such as shard-*.zip
    required: true
  pdf:
    description: Where to write the PDF
  html:
    description: Where to write the offline page
  markdown:
    description: Where to write the Markdown summary
  junit:
    description: Where to write JUnit XML
  json:
    description: Where to write the JSON export
  xlsx:
    description: Where to write the Excel workbook
  csv:
    description: Where to write the results as CSV
  ctrf:
    description: Where to write CTRF
  bundle:
    description: Where to write the zip of the JSON export and its attachments
  name:
    description: The name of the run. The default is the workflow's
  release:
    description: The release under test
  environment:
    description: Where the tests ran
  exit-code:
    description: The exit status of the test command, which tells a crash from a pass
  expect-shards:
    description: With fewer shards than this, the run is inconclusive
  min-tests:
    description: With fewer executed tests than this, the run is inconclusive
  baseline:
    description: Earlier JSON exports, or folders of them, one on each line. The reports then open with what changed
  config:
    description: The settings file. The default is testprint.toml, if there is one
  arguments:
    description: Further arguments of `testprint export`, one on each line, such as --tz=Europe/Berlin
  summary:
    description: Whether to write the job summary
    default: "true"
  gate:
    description: Whether a failed or inconclusive run fails the step. With `new`, old failures and known issues do not
    default: "true"
  comment:
    description: Whether to keep one comment on the pull request up to date. It needs the permission `pull-requests` to write
    default: "false"
  token:
    description: The token that writes the comment
    default: ${{ github.token }}

outputs:
  result:
    description: passed, failed or inconclusive, which also stands for a crash, a timeout or a cancellation. With the gate `new`, no-new-failures takes the place of passed
    value: ${{ steps.export.outputs.result }}

# Inputs reach the scripts as variables. An expression inside `run` would become a part of the script.
runs:
  using: composite
  steps:
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
    - id: export
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/export.sh"
      env:
        INPUT_RESULTS: ${{ inputs.results }}
        INPUT_PDF: ${{ inputs.pdf }}
        INPUT_HTML: ${{ inputs.html }}
        INPUT_MARKDOWN: ${{ inputs.markdown }}
        INPUT_JUNIT: ${{ inputs.junit }}
        INPUT_JSON: ${{ inputs.json }}
        INPUT_XLSX: ${{ inputs.xlsx }}
        INPUT_CSV: ${{ inputs.csv }}
        INPUT_CTRF: ${{ inputs.ctrf }}
        INPUT_BUNDLE: ${{ inputs.bundle }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_RELEASE: ${{ inputs.release }}
        INPUT_ENVIRONMENT: ${{ inputs.environment }}
        INPUT_EXIT_CODE: ${{ inputs.exit-code }}
        INPUT_EXPECT_SHARDS: ${{ inputs.expect-shards }}
        INPUT_MIN_TESTS: ${{ inputs.min-tests }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_SUMMARY: ${{ inputs.summary }}
        INPUT_GATE: ${{ inputs.gate }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_TOKEN: ${{ inputs.token }}
        MATRIX: ${{ toJSON(matrix) }}
