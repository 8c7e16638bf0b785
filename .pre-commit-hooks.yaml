- id: confblame
  name: confblame check
  description: Checks each stack of confblame.yaml that reads a changed file. Without that file, checks each changed YAML or JSON file alone.
  entry: confblame check --changed
  language: golang
  require_serial: true
