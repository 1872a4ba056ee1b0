{{- if .Values.prometheusRule.enabled }}
{{- if not .Values.serviceMonitor.enabled }}
  {{- fail "prometheusRule.enabled needs serviceMonitor.enabled, since the rules select the labels that it gives." }}
{{- end }}
{{- /* One Prometheus may scrape several control planes. So every selector, and every alert, gets this one's namespace. */}}
{{- $rules := .Files.Get "alerts.yml" | fromYaml }}
{{- $selector := printf "${1}{namespace=%q," .Release.Namespace }}
{{- range $group := $rules.groups }}
  {{- range $rule := $group.rules }}
    {{- $opened := regexReplaceAll `\b(fusebox_\w+|up)\b([^{]|$)` $rule.expr "${1}{}${2}" }}
    {{- $_ := set $rule "expr" (regexReplaceAll `\b(fusebox_\w+|up)\{` $opened $selector | replace ",}" "}") }}
    {{- $_ := set $rule.labels "namespace" $.Release.Namespace }}
  {{- end }}
{{- end -}}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "fusebox.metadata" (list . .Values.prometheusRule.labels) | nindent 2 }}
spec: {{- toYaml $rules | nindent 2 }}
{{- end }}
