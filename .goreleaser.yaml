version: 2
project_name: sitemapctl

before:
  hooks:
    - release/extras

builds:
  - main: ./cmd/sitemapctl
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w -X {{ .ModulePath }}/internal/cli.version={{ .Version }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - docs/*
      - examples/*
      - src: release/out/THIRD_PARTY_NOTICES.txt
        strip_parent: true
      - src: release/out/completions/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt
