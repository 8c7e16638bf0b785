image:
  repository: registry.example.org/dask
worker:
  replicas: 4
  nodeSelector:
    pool: compute
