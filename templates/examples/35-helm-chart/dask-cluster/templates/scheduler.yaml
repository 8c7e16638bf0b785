apiVersion: v1
kind: Pod
metadata:
  name: {{ .Release.Name }}-scheduler
  labels: {app: {{ .Release.Name }}-scheduler}
spec:
  containers:
    - name: scheduler
      image: {{ include "dask-cluster.image" . }}
      args: [dask, scheduler, "--port={{ .Values.scheduler.port }}"]
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-scheduler
spec:
  selector: {app: {{ .Release.Name }}-scheduler}
  ports:
    - port: {{ .Values.scheduler.port }}
