# One team's environment.
spack:
  specs:
  - netcdf-c +mpi
  config:
    build_jobs: 8
  packages:
    hdf5:
      require:
      - +fortran
      version:
      - 1.10
