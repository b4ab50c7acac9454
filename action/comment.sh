#!/usr/bin/env bash
# Makes the file $1 this job's one comment on the pull request. It fails if there is no pull request, or GitHub refuses.
set -eo pipefail

warn() {
  echo "::warning title=testprint::No comment was written, so the job summary has it. $1"
  exit 1
}

command -v jq >/dev/null || warn "The runner lacks jq."
number=$(jq '.pull_request.number // empty' "$GITHUB_EVENT_PATH")
[ "$number" ] || exit 1
folder=$(dirname "$1")
issues=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues

# Sends a request, sets `status`, and leaves the answer in files. The token is on no command line.
request() {
  status=$(curl -sSL --max-time 60 -o "$folder/answer" -D "$folder/headers" -w '%{http_code}' -H @- \
    -H 'Accept: application/vnd.github+json' -H 'X-GitHub-Api-Version: 2022-11-28' "$@" \
    <<<"Authorization: Bearer $INPUT_TOKEN") || warn "GitHub did not answer."
}

# Each job of a matrix has a comment of its own.
key=$(printf '%s\n' "$GITHUB_WORKFLOW" "$GITHUB_JOB" "$MATRIX" "$INPUT_NAME" "$INPUT_ENVIRONMENT" | openssl dgst -sha256 -r)
mark="<!-- testprint ${key:0:16} -->"

# Anyone can copy the mark, so the author counts too. The token of a workflow or an app has no user, and writes as a bot.
request "$GITHUB_API_URL/user"
login=
[ "$status" != 200 ] || login=$(jq -r .login "$folder/answer")

id=
page="$issues/$number/comments?per_page=100"
while [[ $page && -z $id ]]; do
  request "$page"
  [ "$status" = 200 ] || warn "GitHub answered $status when asked for the comments."
  id=$(jq --arg mark "$mark" --arg login "$login" 'first(.[]
    | select(if $login == "" then .user.type == "Bot" else .user.login == $login end)
    | select(.body // "" | startswith($mark)) | .id)' "$folder/answer")
  page=$(sed -n 's/^[Ll]ink:.*<\([^>]*\)>; rel="next".*/\1/p' "$folder/headers")
  # The token goes to no other host.
  [[ $page == "$GITHUB_API_URL"/* ]] || page=
done

jq -n --arg mark "$mark" --rawfile text "$1" '{body: "\($mark)\n\($text)"}' >"$folder/request"
send() { request -X "$1" -H 'Content-Type: application/json' --data-binary "@$folder/request" "$2"; }
[ -z "$id" ] || send PATCH "$issues/comments/$id"
# Someone may have deleted it meanwhile.
[[ $id && $status != 404 ]] || send POST "$issues/$number/comments"
case $status in
200 | 201) ;;
403) warn "The token may not write to pull requests, as for one from a fork." ;;
*) warn "GitHub answered $status." ;;
esac
