- id: confblame
  name: confblame check
  description: Checks each stack of confblame.yaml that reads a changed file. Without that file, checks each changed YAML or JSON file alone.
  entry: confblame check --changed
  language: golang
  require_serial: true
  always_run: true # pre-commit names no deleted file, and a stack may still need it
