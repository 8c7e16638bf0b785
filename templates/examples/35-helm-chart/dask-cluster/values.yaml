image:
  repository: ghcr.io/dask/dask
  tag: latest
scheduler:
  port: 8786
worker:
  replicas: 2
  threadsPerWorker: 2
  nodeSelector: {}
  resources:
    limits:
      cpu: 2
      memory: 4Gi
