#!/usr/bin/env bash
# The Action's export. No input is ever evaluated. It must work in Bash 3.2, which macOS has.
set -eo pipefail

refuse() {
  echo "::error title=testprint::$1"
  exit 2
}

for switch in INPUT_GATE INPUT_SUMMARY; do
  [[ ${!switch} == true || ${!switch} == false ]] || refuse "The inputs gate and summary must be true or false."
done

# Fills `lines` with those of the text that are not blank, trimmed.
split() {
  local line
  lines=()
  while read -r line; do
    [ -z "$line" ] || lines+=("$line")
  done <<<"${1//$'\r'/}"
}

markdown=${INPUT_MARKDOWN:-$(mktemp -d "$RUNNER_TEMP/testprint.XXXXXX")/summary.md}
arguments=(--gate "--markdown=$markdown")
for option in pdf html junit json xlsx csv ctrf bundle name release environment exit-code expect-shards min-tests config; do
  variable=INPUT_$(tr a-z- A-Z_ <<<"$option")
  [ -z "${!variable}" ] || arguments+=("--$option=${!variable}")
done
split "$INPUT_ARGUMENTS"
arguments+=("${lines[@]}" --)

split "$INPUT_RESULTS"
[ ${#lines[@]} -gt 0 ] || refuse "The input results is empty."
shopt -s globstar 2>/dev/null || true
for line in "${lines[@]}"; do
  if [ -e "$line" ]; then
    arguments+=("$line")
  else
    # A pattern is expanded and not split. One that matches nothing stays, and testprint then misses that file.
    IFS=
    # shellcheck disable=SC2206
    arguments+=($line)
    unset IFS
  fi
done

status=0
testprint export "${arguments[@]}" </dev/null || status=$?
case $status in
0) result=passed ;;
1) result=failed ;;
3) result=inconclusive ;;
*) refuse "No report was written. The log of this step says why." ;;
esac

echo "result=$result" >>"$GITHUB_OUTPUT"
[ "$INPUT_SUMMARY" = false ] || cat <"$markdown" >>"$GITHUB_STEP_SUMMARY"
[ "$INPUT_GATE" = false ] || exit "$status"
