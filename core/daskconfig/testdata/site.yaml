jobqueue:
  slurm:
    cores: 64
