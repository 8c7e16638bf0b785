package main

// Most runs need neither a JSON Schema nor a chart.
import _ "github.com/confblame/confblame/core/lazy/library/postpone"
