# Shared by the project's workspaces: ramble -C project
variables:
  account: benchmarks
