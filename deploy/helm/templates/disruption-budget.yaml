apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "fusebox.metadata" (list . dict) | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "fusebox.selector" . | nindent 6 }}
