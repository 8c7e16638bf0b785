# One machine: a LocalCluster on a laptop or workstation.
# The number of workers is an argument of LocalCluster; Dask has no key for it.
array:
  chunk-size: 128MiB      # a thread holds several chunks at once

distributed:
  scheduler:
    allowed-failures: 1   # a task that kills a local worker will kill the next one too
  worker:
    memory:               # fractions of each worker's limit, in rising order
      target: 0.6         # start writing data to disk
      spill: 0.7
      pause: 0.8          # start no new tasks
      terminate: 0.9      # restart the worker before the machine swaps
