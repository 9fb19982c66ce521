version: "2"
linters:
  enable:
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - unconvert
    - unparam
    - wastedassign
  settings:
    gocritic:
      disabled-checks:
        - appendAssign # snapshots append to copies on purpose
