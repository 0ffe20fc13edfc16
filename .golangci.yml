version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - forbidigo
    - gocritic
    - intrange
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    # The layers of docs/architecture.md. Tests may reach across them.
    depguard:
      rules:
        tree:
          files: ["**/internal/source/**", "**/internal/dom/**", "!$test"]
          deny:
            - { pkg: github.com/toolform/toolform/internal/syntax, desc: places and the tree know no reader }
        readers:
          files: ["**/internal/syntax/**", "!$test"]
          deny:
            - { pkg: github.com/toolform/toolform/internal/compile, desc: a reader gives facts and judges nothing }
            - { pkg: github.com/toolform/toolform/lint, desc: a reader gives facts and judges nothing }
            - { pkg: github.com/toolform/toolform/internal/project, desc: a reader gives facts and judges nothing }
            - { pkg: github.com/toolform/toolform/internal/browser, desc: a reader gives facts and judges nothing }
        no-disk:
          files: ["**/internal/syntax/**", "**/internal/compile/**", "**/compiler/*.go", "**/lint/**", "!**/lint/internal/fit/**", "!$test"]
          deny:
            - { pkg: os, desc: the result depends on the arguments alone }
        rules:
          files: ["**/lint/**", "!$test"]
          deny:
            - { pkg: github.com/toolform/toolform/internal/syntax, desc: a rule sees tools and facts and no parser }
            - { pkg: github.com/toolform/toolform/internal/browser, desc: a rule sees tools and facts and no parser }
            - { pkg: golang.org/x/net/html, desc: a rule sees tools and facts and no parser }
        writers:
          files: ["**/internal/report/**", "**/internal/contract/**", "!$test"]
          deny:
            - { pkg: github.com/toolform/toolform/internal/browser, desc: a writer sees results only }
            - { pkg: github.com/chromedp, desc: a writer sees results only }
            - { pkg: github.com/toolform/toolform/internal/syntax, desc: a writer sees results only }
            - { pkg: github.com/toolform/toolform/internal/compile$, desc: a writer sees results only }
            - { pkg: github.com/toolform/toolform/internal/dom, desc: a writer sees results only }
        project:
          files: ["**/internal/project/**", "**/internal/lsp/**", "**/internal/fix/**", "!$test"]
          deny:
            - { pkg: github.com/toolform/toolform/internal/browser, desc: only the command starts a browser }
            - { pkg: github.com/chromedp, desc: only the command starts a browser }
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^source\.File\.Text$
          msg: a rule reads facts, and not the file's text
    exhaustive:
      default-signifies-exhaustive: true
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      - { linters: [forbidigo], path-except: ^lint/ }
      - { linters: [forbidigo], path: _test\.go$ }

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
