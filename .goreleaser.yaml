version: 2
project_name: toolform

builds:
  - main: ./cmd/toolform
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w -X github.com/toolform/toolform/internal/cli.releaseVersion={{ .Version }}
    # The same commit gives the same bytes.
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    builds_info: &entry
      owner: root
      group: root
      mtime: "{{ .CommitDate }}"
    files:
      - src: LICENSE
        info: *entry
      - src: README.md
        info: *entry
      - src: docs/*
        info: *entry

checksum:
  name_template: checksums.txt

snapshot:
  # npm takes only semantic versions. The "g" keeps a hash of digits from being read as a number.
  version_template: "{{ incpatch .Version }}-dev.g{{ .ShortCommit }}"

changelog:
  disable: true

release:
  draft: true
  # Named here so that a clone with any remote, or none, can build the archives.
  github:
    owner: toolform
    name: toolform
