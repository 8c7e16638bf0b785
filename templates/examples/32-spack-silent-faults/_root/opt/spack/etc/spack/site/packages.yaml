# What the site asks of every build.
packages:
  all:
    require:
    - target=zen3
    providers:
      mpi: [mpich]
  mpich:
    buildable: false
    externals:
    - spec: mpich@4.2.3
      prefix: /sw/mpich/4.2.3
  openssl:
    externals:
    - spec: openssl
      prefix: /usr
