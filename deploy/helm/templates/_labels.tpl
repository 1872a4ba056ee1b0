{{/* Every object is named "fusebox", so a namespace holds one release. A Deployment's selector can never change. */}}
{{- define "fusebox.selector" -}}
app.kubernetes.io/name: fusebox
{{- end }}

{{/* Takes the root context, and the user's own labels. */}}
{{- define "fusebox.labels" -}}
{{- $root := index . 0 -}}
{{- $own := dict
  "app.kubernetes.io/instance" $root.Release.Name
  "app.kubernetes.io/version" $root.Chart.AppVersion
  "app.kubernetes.io/managed-by" $root.Release.Service -}}
{{- merge (include "fusebox.selector" $root | fromYaml) $own (index . 1 | default dict) | toYaml -}}
{{- end }}

{{/* Takes the same. */}}
{{- define "fusebox.metadata" -}}
name: fusebox
namespace: {{ (index . 0).Release.Namespace | quote }}
labels: {{- include "fusebox.labels" . | nindent 2 }}
{{- end }}
