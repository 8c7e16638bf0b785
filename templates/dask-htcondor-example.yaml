# HTCondor: a starting point for HTCondorCluster.
# Put your accounting group and requirements in a file of your own, on top of this one.
jobqueue:
  htcondor:
    cores: 1              # small jobs find a slot soonest
    processes: 1
    memory: 4GB
    disk: 10GB            # required; it also holds what the worker spills
    death-timeout: 120    # seconds that a worker waits for the scheduler
    local-directory: $_CONDOR_SCRATCH_DIR  # the job's shell fills this in
    job-extra-directives: # a mapping here, so a higher file adds to it
      universe: vanilla

distributed:
  scheduler:
    allowed-failures: 10  # an evicted job counts as a failure of the tasks that it ran
  worker:
    memory:
      max-spill: 8GB      # stay below the disk request
