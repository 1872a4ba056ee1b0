apiVersion: apps/v1
kind: Deployment
metadata:
  name: fusebox
  labels:
    app.kubernetes.io/name: fusebox
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: fusebox
  template:
    metadata:
      labels:
        app.kubernetes.io/name: fusebox
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/scheme: https
        prometheus.io/port: "7070"
        prometheus.io/path: /q/metrics
    spec:
      # Well above the preStop wait and FUSEBOX_DRAIN_TIME together.
      terminationGracePeriodSeconds: 45
      # Or the "fusebox" service would set FUSEBOX_PORT to a tcp:// address.
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: fusebox
      containers:
        - name: control-plane
          image: fusebox
          ports:
            - name: fusebox
              containerPort: 7070
          env:
            - name: JAVA_TOOL_OPTIONS
              value: -Xmx1g -XX:MaxDirectMemorySize=512m -XX:+UseG1GC -XX:+ExitOnOutOfMemoryError
            - name: FUSEBOX_DRAIN_TIME
              value: 20s
            - name: FUSEBOX_TLS_CERT
              value: /tls/tls.crt
            - name: FUSEBOX_TLS_KEY
              value: /tls/tls.key
            # Each is named, so that a pod with one missing does not start on a database or a token of its own.
            - name: FUSEBOX_DB_URL
              valueFrom:
                secretKeyRef: { name: fusebox, key: db-url }
            - name: FUSEBOX_DB_USER
              valueFrom:
                secretKeyRef: { name: fusebox, key: db-user }
            - name: FUSEBOX_DB_PASSWORD
              valueFrom:
                secretKeyRef: { name: fusebox, key: db-password }
            - name: FUSEBOX_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: { name: fusebox, key: admin-token }
            - name: FUSEBOX_AGENT_TOKEN
              valueFrom:
                secretKeyRef: { name: fusebox, key: agent-token }
          # A pod leaves the service a moment after it is told to stop. Until then it must go on taking connections.
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            # The heap, the network's buffers, and the JVM's own needs. A CPU limit would slow a fleet's reconnecting.
            requests: { cpu: "1", memory: 2Gi }
            limits: { memory: 2Gi }
          # Five minutes, for a migration.
          startupProbe:
            httpGet: { path: /q/health/started, port: fusebox, scheme: HTTPS }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          # It does not depend on the database, whose outage a restart would not mend.
          livenessProbe:
            httpGet: { path: /q/health/live, port: fusebox, scheme: HTTPS }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          # It does, on every replica at once, so a failover of under a minute must not empty the service.
          readinessProbe:
            httpGet: { path: /q/health/ready, port: fusebox, scheme: HTTPS }
            periodSeconds: 5
            timeoutSeconds: 4
            failureThreshold: 13
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tmp
              mountPath: /tmp
            - name: tls
              mountPath: /tls
              readOnly: true
      volumes:
        - name: tls
          secret: { secretName: fusebox-tls }
        - name: tmp
          emptyDir: {}
