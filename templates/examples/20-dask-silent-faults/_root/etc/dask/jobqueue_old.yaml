# From before the upgrade
jobqueue:
  slurm:
    queue: legacy
    cores: 24
