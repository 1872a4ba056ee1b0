# docs/operations/kubernetes.md has the steps. Only image.repository has no default.

image:
  # Build the Dockerfile, push the image, and name it here.
  # repository: registry.example.com/fusebox
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

replicas: 2

# A Secret that you create, with the keys db-url, admin-token and agent-token. A pod does not start while one is missing.
# It also holds db-user and db-password, unless the URL has the login. An entry in settings or secrets replaces a key.
secretName: fusebox

# Any FUSEBOX_ setting that is no secret, as a string. For example, FUSEBOX_ENVIRONMENT: production
settings: {}

# Any FUSEBOX_ setting, from a Secret. For example, FUSEBOX_SECRET_KEY: { name: fusebox, key: secret-key }
secrets: {}

tls:
  # Turn it off only where a service mesh encrypts the traffic between pods.
  enabled: true
  # A Secret with tls.crt and tls.key.
  secretName: fusebox-tls

service:
  type: ClusterIP
  annotations: {}

# These two need the Prometheus Operator. Their labels are those by which your Prometheus selects them.
serviceMonitor:
  enabled: false
  labels: {}
  # The host name in the certificate. Empty means fusebox.NAMESPACE.
  serverName: ""
  # The key of the TLS Secret that holds the certificate's authority. Empty means the public authorities.
  caKey: ca.crt
prometheusRule:
  enabled: false
  labels: {}

# How long a pod that stops takes to move its agents to the others. The grace period follows it.
drainSeconds: 20

javaOptions: -Xmx1g -XX:MaxDirectMemorySize=512m -XX:+UseG1GC -XX:+ExitOnOutOfMemoryError
# The memory is for the heap, the network's buffers, and the JVM's own needs. A CPU limit would slow a fleet's reconnecting.
resources:
  requests: { cpu: "1", memory: 2Gi }
  limits: { memory: 2Gi }

# The rest go into the pod as they are.
podAnnotations: {}
podLabels: {}
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: { type: RuntimeDefault }
serviceAccountName: ""
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
# For files such as the certificate authority of the database.
volumes: []
volumeMounts: []
