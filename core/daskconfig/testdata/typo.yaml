jobqueue:
  slurm:
    waltime: "02:00:00"
