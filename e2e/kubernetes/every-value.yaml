# Every value of the chart away from its default, except that TLS stays on.
image: { repository: 'registry.example.com:5000/platform/fusebox', tag: '1.10', pullPolicy: Always }
imagePullSecrets: [{ name: registry }]
replicas: 3
secretName: control-plane
settings:
  FUSEBOX_DB_URL: postgres://db-1:5432,db-2:5432/fusebox?sslmode=verify-full&sslrootcert=/database/ca.crt
  FUSEBOX_ENVIRONMENT: "no: \"Zürich\" #1 {{ .Release.Name }}\n$(FUSEBOX_DB_URL)"
  FUSEBOX_OIDC_CLIENT_ID: '012345678901234567890'
secrets:
  FUSEBOX_DB_PASSWORD: { name: database, key: password }
  FUSEBOX_OIDC_CLIENT_SECRET: { name: sso, key: client-secret }
tls: { secretName: certificate }
service: { type: NodePort, annotations: { example.com/internal: 'true' } }
serviceMonitor: { enabled: true, labels: { release: monitoring }, serverName: fusebox.example.com, caKey: root.pem }
prometheusRule: { enabled: true, labels: { release: monitoring } }
drainSeconds: 60
javaOptions: -Xmx2g
resources: { requests: { cpu: 2, memory: 3Gi }, limits: { memory: 3Gi } }
podAnnotations: { example.com/owner: platform }
podLabels: { team: platform }
podSecurityContext: { runAsUser: 1000680000 }
serviceAccountName: fusebox
priorityClassName: platform
nodeSelector: { kubernetes.io/os: linux }
tolerations: [{ key: platform, operator: Exists }]
affinity:
  nodeAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      nodeSelectorTerms: [{ matchExpressions: [{ key: pool, operator: In, values: [platform] }] }]
volumes: [{ name: database, secret: { secretName: database-ca } }]
volumeMounts: [{ name: database, mountPath: /database, readOnly: true }]
