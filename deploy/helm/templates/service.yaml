apiVersion: v1
kind: Service
metadata: {{- include "fusebox.metadata" (list . dict) | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "fusebox.selector" . | nindent 4 }}
  ports:
    # The dashboard and the API over HTTP/1.1, and the agents' gRPC over HTTP/2.
    - name: fusebox
      port: 7070
      targetPort: fusebox
