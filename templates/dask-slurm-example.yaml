# SLURM: a starting point for SLURMCluster.
# Put your queue, account and interface in a file of your own, on top of this one.
jobqueue:
  slurm:
    cores: 32             # for each job
    processes: 4          # workers in each job; they share its cores and memory
    memory: 120GB
    walltime: "01:00:00"  # keep the quotes: YAML reads a bare 1:00:00 as 3600
    death-timeout: 120    # seconds that a worker waits for the scheduler
    local-directory: ${TMPDIR:-/tmp}  # the job's shell fills this in

distributed:
  worker:
    memory:
      target: false       # never spill: on a shared file system that slows everyone
      spill: false
      pause: 0.8
      terminate: 0.95     # restart a worker before the batch system kills the whole job
