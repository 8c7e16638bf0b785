# Every Ramble on this machine starts from these.
variables:
  mpi_command: mpirun -n {n_ranks}
  batch_submit: '{execute_experiment}'
  processes_per_node: 32
  partition: compute
