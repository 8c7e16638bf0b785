image:
  tag: "2026.8.0"
worker:
  replicas: 16
  threadsPerWoker: 8
  resources:
    limits:
      memory: 32Gi
      # Workers may use any idle core.
      cpu: null
