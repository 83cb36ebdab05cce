version: "2"

run:
  allow-serial-runners: true

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/sitemapctl/sitemapctl]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - asasalint
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - makezero
    - modernize
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - reassign
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  exclusions:
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [bodyclose, gocognit, unparam]
      # The public packages document every name. The others do where a name is not enough.
      - path: ^(internal|bench)/
        linters: [revive]
        text: ^exported

  settings:
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB" }]
        - name: dot-imports
        - name: error-return
        - name: error-strings
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: redefines-builtin-id
        - name: superfluous-else
        - name: time-equal
        - name: unreachable-code
        - name: unused-parameter
        - name: var-naming

    # Imports run one way, down the layers of docs/architecture.md.
    depguard:
      rules:
        cli:
          files: ["$all", "!$test", "!${base-path}/cmd/**", "!${base-path}/internal/cli/**"]
          deny:
            - pkg: github.com/sitemapctl/sitemapctl/internal/cli
            - pkg: github.com/spf13/cobra
            - pkg: github.com/spf13/pflag
        watch:
          files: ["$all", "!$test", "!${base-path}/internal/cli/**", "!${base-path}/internal/watch/**"]
          deny:
            - pkg: github.com/sitemapctl/sitemapctl/internal/watch
        write:
          files: ["$all", "!$test", "!${base-path}/internal/cli/**", "!${base-path}/internal/watch/**", "!${base-path}/internal/write/**"]
          deny:
            - pkg: github.com/sitemapctl/sitemapctl/internal/write
        below-the-commands:
          files: ["${base-path}/internal/audit/**", "${base-path}/internal/rules/**", "${base-path}/internal/site/**", "${base-path}/sitemap/**", "${base-path}/report/**", "${base-path}/internal/read/**", "${base-path}/internal/entry/**", "${base-path}/internal/words/**", "!$test"]
          deny:
            - pkg: github.com/sitemapctl/sitemapctl/check
            - pkg: github.com/sitemapctl/sitemapctl/internal/change
            - pkg: github.com/sitemapctl/sitemapctl/internal/render
        below-audit:
          files: ["${base-path}/internal/rules/**", "${base-path}/internal/site/**", "${base-path}/sitemap/**", "${base-path}/report/**", "${base-path}/internal/read/**", "${base-path}/internal/entry/**", "${base-path}/internal/words/**", "!$test"]
          deny:
            - pkg: github.com/sitemapctl/sitemapctl/internal/audit
        below-rules:
          files: ["${base-path}/internal/site/**", "${base-path}/sitemap/**", "${base-path}/report/**", "${base-path}/internal/read/**", "${base-path}/internal/entry/**", "${base-path}/internal/words/**", "!$test"]
          deny:
            - pkg: github.com/sitemapctl/sitemapctl/internal/rules
        below-site:
          files: ["${base-path}/sitemap/**", "${base-path}/report/**", "${base-path}/internal/read/**", "${base-path}/internal/entry/**", "${base-path}/internal/words/**", "!$test"]
          deny:
            - pkg: github.com/sitemapctl/sitemapctl/internal/site
