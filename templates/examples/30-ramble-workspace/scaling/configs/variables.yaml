# A section file beside ramble.yaml beats it.
variables:
  partition: large
