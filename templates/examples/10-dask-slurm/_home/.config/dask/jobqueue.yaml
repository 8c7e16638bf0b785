# Overrides for the ocean runs
jobqueue:
  slurm:
    account: ocean42
    queue: debug
    cores: 64
    procesess: 16
    walltime: 4:00:00
    job-extra-directives:
      - --gpus=1

distributed:
  worker:
    memory:
      pause: 0.9
