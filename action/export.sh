#!/usr/bin/env bash
# The Action's export. No input is ever evaluated. It must work in Bash 3.2, which macOS has.
set -eo pipefail

refuse() {
  echo "::error title=testprint::$1"
  exit 2
}

for switch in INPUT_COMMENT INPUT_SUMMARY; do
  [[ ${!switch} =~ ^(true|false)$ ]] || refuse "The inputs comment and summary must be true or false."
done
[[ $INPUT_GATE =~ ^(true|false|new)$ ]] || refuse "The input gate must be true, false or new."

# Fills `lines` with those of the text that are not blank, trimmed.
split() {
  local line
  lines=()
  while read -r line; do
    [ -z "$line" ] || lines+=("$line")
  done <<<"${1//$'\r'/}"
}

# Puts the comment on the pull request, or else at the top of the job summary.
post_comment() {
  [ "$INPUT_COMMENT" = false ] || bash "$GITHUB_ACTION_PATH/action/comment.sh" "$comment" ||
    { cat "$comment" && echo; } >>"$GITHUB_STEP_SUMMARY"
}

folder=$(mktemp -d "$RUNNER_TEMP/testprint.XXXXXX")
markdown=${INPUT_MARKDOWN:-$folder/summary.md}
comment=$folder/comment.md
gate=all passed=passed
[ "$INPUT_GATE" != new ] || gate=new passed=no-new-failures
arguments=("--gate=$gate" "--markdown=$markdown")
[ "$INPUT_COMMENT" = false ] || arguments+=("--comment=$comment")
split "$INPUT_BASELINE"
for line in "${lines[@]}"; do
  arguments+=("--baseline=$line")
done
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
0) result=$passed ;;
1) result=failed ;;
3) result=inconclusive ;;
*)
  # An earlier run's comment must not stay, as it may be green.
  echo "## ❌ testprint could not read the results. The job's log says why." >"$comment"
  post_comment
  refuse "No report was written. The log of this step says why."
  ;;
esac
post_comment

echo "result=$result" >>"$GITHUB_OUTPUT"
[ "$INPUT_SUMMARY" = false ] || cat <"$markdown" >>"$GITHUB_STEP_SUMMARY"
[ "$INPUT_GATE" = false ] || exit "$status"
