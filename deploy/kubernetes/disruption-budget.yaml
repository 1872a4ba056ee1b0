apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: fusebox
  labels:
    app.kubernetes.io/name: fusebox
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: fusebox
