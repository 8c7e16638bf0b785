ramble:
  include:
  - cluster.yaml
  variables:
    n_nodes: 8
    partition: compute
  env_vars:
    set:
      OMP_NUM_THREADS: '{n_threads}'
  applications:
    hostname:
      variables:
        n_threads: 2
      workloads:
        parallel:
          variables:
            processes_per_node: 24
          experiments:
            smoke:
              variables:
                n_nodes: 2
            scale_{n_nodes}:
              variables:
                n_nodes: [4, 16, 64]
            full_size:
              tags: [nightly]
