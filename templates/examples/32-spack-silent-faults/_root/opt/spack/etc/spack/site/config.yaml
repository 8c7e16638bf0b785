config:
  build_jobs: 16
  build_stage::
  - /scratch/$user/spack-stage
