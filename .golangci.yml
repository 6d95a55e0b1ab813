version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gochecksumtype, gocritic, intrange, misspell, nilerr, revive, rowserrcheck, unconvert, usestdlibvars]
  settings:
    misspell:
      # The prose is British; identifiers follow the libraries they come from.
      mode: restricted
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # nhooyr.io/websocket is deprecated, and is the project's fixed choice all the same.
      - linters: [staticcheck]
        text: "SA1019.*coder/websocket"
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
