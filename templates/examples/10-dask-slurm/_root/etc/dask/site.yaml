# Site settings for the compute partition
jobqueue:
  slurm:
    queue: compute
    walltime: "02:00:00"
    cores: 64
    processes: 8
    memory: 240GB
    interface: ib0
    local-directory: /scratch/dask
    job-extra-directives:
      - --qos=normal
      - --constraint=ib
    job-script-prologue:
      - module load python/3.12
