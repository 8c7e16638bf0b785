# The default values of dask 2026.8.0.
temporary-directory: null
visualization:
  engine: null
tokenize:
  ensure-deterministic: false
dataframe:
  backend: pandas
  shuffle:
    method: null
    compression: null
  parquet:
    metadata-task-size-local: 512
    metadata-task-size-remote: 1
    minimum-partition-size: 75000000
  convert-string: null
  query-planning: null
array:
  backend: numpy
  chunk-size: 128MiB
  chunk-size-tolerance: 1.25
  rechunk:
    method: null
    threshold: 4
  svg:
    size: 120
  slicing:
    split-large-chunks: null
  query-planning: null
optimization:
  annotations:
    fuse: true
  tune:
    active: true
  fuse:
    active: null
    ave-width: 1
    max-width: null
    max-height: .inf
    max-depth-new-edges: null
    rename-keys: true
    delayed: false
admin:
  async-client-fallback: null
  traceback:
    shorten:
      - concurrent[\\\/]futures[\\\/]
      - dask[\\\/](base|core|local|multiprocessing|optimization|threaded|utils)\.py
      - dask[\\\/]array[\\\/]core\.py
      - dask[\\\/]dataframe[\\\/](core|methods)\.py
      - dask[\\\/]_task_spec\.py
      - distributed[\\\/](client|scheduler|utils|worker)\.py
      - tornado[\\\/]gen\.py
      - pandas[\\\/]core[\\\/]
