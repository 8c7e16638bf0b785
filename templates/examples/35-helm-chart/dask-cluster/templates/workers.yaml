apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-workers
spec:
  replicas: {{ .Values.worker.replicas }}
  selector:
    matchLabels: {app: {{ .Release.Name }}-worker}
  template:
    metadata:
      labels: {app: {{ .Release.Name }}-worker}
    spec:
      nodeSelector: {{ toJson .Values.worker.nodeSelector }}
      containers:
        - name: worker
          image: {{ include "dask-cluster.image" . }}
          args:
            - dask
            - worker
            - {{ .Release.Name }}-scheduler:{{ .Values.scheduler.port }}
            - --nthreads={{ .Values.worker.threadsPerWorker }}
          resources: {{ toJson .Values.worker.resources }}
