# What this workspace needs to know about the cluster.
variables:
  mpi_command: srun -A {account} -p {partition} -N {n_nodes} -n {n_ranks}
  processes_per_node: 48
env_vars:
  set:
    OMP_PLACES: cores
