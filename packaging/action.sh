#!/usr/bin/env bash
# The steps of action.yml. It must also run under macOS's bash 3.2.
set -eo pipefail

folder=$RUNNER_TEMP/toolform-bin

# Names the binary's cache entry after its source, so that a branch that moves gets a new build.
locate() {
  local digest
  digest=$(cd "$GITHUB_ACTION_PATH" && find go.mod go.sum cmd compiler internal lint schema -type f |
    LC_ALL=C sort | tr '\n' '\0' | xargs -0 cat | cksum | tr ' ' -)
  {
    echo "folder=$folder"
    echo "key=toolform-$RUNNER_OS-$RUNNER_ARCH-$digest"
    if command -v go >/dev/null; then echo "has-go=true"; fi
  } >>"$GITHUB_OUTPUT"
}

# The job may have set Go up for its own code: another target, a vendor folder, a workspace.
build() {
  cd "$GITHUB_ACTION_PATH"
  GOOS='' GOARCH='' GOWORK=off GOTOOLCHAIN=auto CGO_ENABLED=0 \
    go build -mod=readonly -trimpath -buildvcs=false -o "$folder/" ./cmd/toolform
}

lint() {
  local flags=() paths=() path code=0
  echo "$folder" >>"$GITHUB_PATH"

  # At the end of its input read reports failure, having read all of it.
  read -r -d '' -a flags <<<"${INPUT_ARGS//$'\r'/}" || true
  if [[ -n $INPUT_SYNTAX ]]; then flags+=("--syntax=$INPUT_SYNTAX"); fi
  if [[ -n $INPUT_CONFIG ]]; then flags+=("--config=$INPUT_CONFIG"); fi
  while read -r path; do
    if [[ -n $path ]]; then paths+=("$path"); fi
  done <<<"${INPUT_PATHS//$'\r'/}"

  "$folder/toolform" lint --format=github "${flags[@]}" -- "${paths[@]}" || code=$?
  if [[ -n $INPUT_SARIF_FILE ]]; then
    "$folder/toolform" lint "${flags[@]}" --format=sarif "--output=$INPUT_SARIF_FILE" -- "${paths[@]}" ||
      code=$(($? > code ? $? : code))
  fi
  echo "exit-code=$code" >>"$GITHUB_OUTPUT"
  return "$code"
}

case $1 in
locate) locate ;;
build) build ;;
lint) lint ;;
*)
  echo "usage: action.sh locate|build|lint" >&2
  exit 2
  ;;
esac
