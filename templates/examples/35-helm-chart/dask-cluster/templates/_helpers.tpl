{{- define "dask-cluster.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag }}
{{- end }}
