# LSF: a starting point for LSFCluster.
# Put your queue, project and interface in a file of your own, on top of this one.
jobqueue:
  lsf:
    cores: 32             # for each job
    processes: 4          # workers in each job; they share its cores and memory
    memory: 120GB         # the unit for -M is read from the site's lsf.conf
    walltime: "01:00"     # hours:minutes; keep the quotes, as YAML reads a bare 1:00 as 60
    death-timeout: 120    # seconds that a worker waits for the scheduler
    local-directory: ${TMPDIR:-/tmp}  # the job's shell fills this in
    use-stdin: true       # bsub < script, so that it reads the #BSUB lines

distributed:
  worker:
    memory:
      target: false       # never spill: on a shared file system that slows everyone
      spill: false
      pause: 0.8
      terminate: 0.95     # restart a worker before the batch system kills the whole job
