- id: confblame
  name: confblame check
  description: Checks the changed config files, as layers of one stack.
  entry: confblame check
  language: golang
  types: [yaml]
  require_serial: true
