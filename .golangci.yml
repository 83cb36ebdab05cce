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
    gocritic:
      # It refuses a call or an increment before the semicolon of an if or a switch.
      enabled-checks: [initClause]
    govet:
      settings:
        unusedresult:
          # Must checks its error only when its result is called. The other names are vet's defaults.
          funcs: [github.com/sitemapctl/sitemapctl/internal/testkit/watchtest.Must, context.WithCancel, context.WithDeadline, context.WithTimeout, context.WithValue,
            errors.New, fmt.Errorf, fmt.Sprint, fmt.Sprintf, slices.Clip, slices.Compact, slices.CompactFunc, slices.Delete,
            slices.DeleteFunc, slices.Grow, slices.Insert, slices.Replace, sort.Reverse]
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

    # Imports run one way, down the layers of docs/architecture.md. Each layer, from
    # the bottom up, is denied the whole module and allowed the layers that it may use.
    depguard:
      rules:
        text:
          files: ["${base-path}/internal/text/**", "${base-path}/internal/bulk/**", "!$test"]
          list-mode: lax
          deny: &module [pkg: github.com/sitemapctl/sitemapctl/]
          allow: [&text github.com/sitemapctl/sitemapctl/internal/text/]
        report:
          files: ["${base-path}/report/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [*text]
        read:
          files: ["${base-path}/internal/read/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [&read github.com/sitemapctl/sitemapctl/internal/read/, &report github.com/sitemapctl/sitemapctl/report, *text]
        sitemap:
          files: ["${base-path}/sitemap/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [*read, *report, *text]
        site:
          files: ["${base-path}/internal/site/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [&site github.com/sitemapctl/sitemapctl/internal/site/, *read, *report, *text]
        inventory:
          files: ["${base-path}/internal/inventory/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [&inventory github.com/sitemapctl/sitemapctl/internal/inventory, *site, *read, *report, *text, &bulk github.com/sitemapctl/sitemapctl/internal/bulk]
        judge:
          files: ["${base-path}/internal/judge/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [&judge github.com/sitemapctl/sitemapctl/internal/judge/, *read, *report, *text, *bulk]
        audit:
          files: ["${base-path}/internal/audit/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [&audit github.com/sitemapctl/sitemapctl/internal/audit, *judge, *inventory, *site, *read, *report, *text]
        engines:
          files: ["${base-path}/internal/engines/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [&engines github.com/sitemapctl/sitemapctl/internal/engines/, *audit, *judge, *inventory, *site, *read, *report, *text]
        compare:
          files: ["${base-path}/internal/compare/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [&compare github.com/sitemapctl/sitemapctl/internal/compare/, *engines, *audit, *judge, *inventory, *site, *read, *report, *text]
        write:
          files: ["${base-path}/internal/write/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [&write github.com/sitemapctl/sitemapctl/internal/write/, *compare, *engines, *audit, *judge, *inventory, *site, *read, *report, *text, *bulk]
        render:
          files: ["${base-path}/internal/render/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [&render github.com/sitemapctl/sitemapctl/internal/render, *write, *compare, *engines, *audit, *judge, *inventory, *site, *read, *report, *text]
        check:
          files: ["${base-path}/check/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [*render, *write, *compare, *engines, *audit, *judge, *inventory, *site, *read, *report, *text]
        watch:
          files: ["${base-path}/internal/watch/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [&watch github.com/sitemapctl/sitemapctl/internal/watch/, *render, *write, *compare, *engines, *audit, *judge, *inventory, *site, *read, *report, *text]
        cli:
          files: ["${base-path}/internal/cli/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [&cli github.com/sitemapctl/sitemapctl/internal/cli, *watch, *render, *write, *compare, *engines, *audit, *judge, *inventory, *site, *read, *report, *text]
        # A package in no layer may import none of the others, so a new one must be given its place.
        unplaced:
          files:
            - $all
            - "!$test"
            - "!${base-path}/{bench,check,cmd,report,sitemap}/**"
            - "!${base-path}/internal/{audit,cli,compare,engines,inventory,judge,read,render,site,testkit,text,watch,write}/**"
          deny: *module

        # The rules below hold within a wing, or keep a library in its place.
        catalogue-is-a-leaf:
          files: ["${base-path}/internal/judge/catalogue/**", "!$test"]
          deny: [pkg: *judge]
        no-io:
          files: ["${base-path}/internal/{judge,read,text}/**", "${base-path}/report/**", "!$test"]
          deny: [pkg: os, pkg: net$, pkg: database/sql]
        model-is-a-leaf:
          files: ["${base-path}/internal/watch/model/**", "!$test"]
          list-mode: lax
          deny: *module
          allow: [*report, *text]
        database:
          files: [$all, "!$test", "!${base-path}/{bench,internal/cli,internal/testkit}/**", "!${base-path}/internal/watch/{monitor,store,web}/**"]
          deny: [pkg: github.com/sitemapctl/sitemapctl/internal/watch/store]
        river:
          files: [$all, "!$test", "!${base-path}/internal/watch/queue/**"]
          deny: [pkg: github.com/riverqueue/river]
        command-line:
          files: [$all, "!$test", "!${base-path}/internal/cli/**"]
          deny: [pkg: github.com/spf13/cobra, pkg: github.com/spf13/pflag]
