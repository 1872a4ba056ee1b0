apiVersion: v1
kind: Service
metadata:
  name: fusebox
  labels:
    app.kubernetes.io/name: fusebox
spec:
  selector:
    app.kubernetes.io/name: fusebox
  ports:
    # The dashboard and the API over HTTP/1.1, and the agents' gRPC over HTTP/2.
    - name: fusebox
      port: 7070
      targetPort: fusebox
