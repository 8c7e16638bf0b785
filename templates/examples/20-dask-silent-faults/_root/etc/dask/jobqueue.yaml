jobqueue:
  slurm:
    queue: compute
    cores: 64
    procesess: 8
    memory: 240GB
    walltime: 4:00:00
    job_extra-directives:
      - --constraint=ib
