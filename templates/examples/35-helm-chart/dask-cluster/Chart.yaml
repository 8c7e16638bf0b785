apiVersion: v2
name: dask-cluster
description: A scheduler and its workers.
version: 1.0.0
