{{- if .Values.serviceMonitor.enabled -}}
# The job is named after the Service, which is what the alert rules expect.
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {{- include "fusebox.metadata" (list . .Values.serviceMonitor.labels) | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "fusebox.selector" . | nindent 6 }}
  endpoints:
    - port: fusebox
      path: /q/metrics
      {{- if .Values.tls.enabled }}
      scheme: https
      tlsConfig:
        # A pod is scraped at its IP address, which is not in the certificate.
        serverName: {{ .Values.serviceMonitor.serverName | default (print "fusebox." .Release.Namespace) | quote }}
        {{- with .Values.serviceMonitor.caKey }}
        ca:
          secret: { name: {{ quote $.Values.tls.secretName }}, key: {{ quote . }} }
        {{- end }}
      {{- end }}
{{- end }}
