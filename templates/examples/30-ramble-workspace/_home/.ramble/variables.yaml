# Small and quick, for trying things out.
variables:
  n_nodes: 1
  partition: debug
  account: personal
