{{- $scheme := ternary "HTTPS" "HTTP" .Values.tls.enabled }}
{{- $annotations := deepCopy (.Values.podAnnotations | default dict) }}
{{- /* Beside a ServiceMonitor, these could have each pod scraped twice. */}}
{{- if not .Values.serviceMonitor.enabled }}
  {{- $_ := merge $annotations (dict
    "prometheus.io/scrape" "true" "prometheus.io/scheme" (lower $scheme) "prometheus.io/port" "7070" "prometheus.io/path" "/q/metrics") }}
{{- end -}}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "fusebox.metadata" (list . dict) | nindent 2 }}
spec:
  replicas: {{ int .Values.replicas }}
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels: {{- include "fusebox.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "fusebox.labels" (list . .Values.podLabels) | nindent 8 }}
      {{- with $annotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      # Well above the preStop wait and FUSEBOX_DRAIN_TIME together.
      terminationGracePeriodSeconds: {{ add .Values.drainSeconds 25 }}
      # Or the "fusebox" service would set FUSEBOX_PORT to a tcp:// address.
      enableServiceLinks: false
      automountServiceAccountToken: false
      {{- with .Values.podSecurityContext }}
      securityContext: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- range $field := list "imagePullSecrets" "serviceAccountName" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $field }}
      {{- dict $field . | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {{- include "fusebox.selector" . | nindent 14 }}
      containers:
        - name: control-plane
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          ports:
            - name: fusebox
              containerPort: 7070
          env: {{- include "fusebox.environment" . | nindent 12 }}
          # A pod leaves the service a moment after it is told to stop. Until then it must go on taking connections.
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] }
          {{- with .Values.resources }}
          resources: {{- toYaml . | nindent 12 }}
          {{- end }}
          # Five minutes, for a migration.
          startupProbe:
            httpGet: { path: /q/health/started, port: fusebox, scheme: {{ $scheme }} }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          # It does not depend on the database, whose outage a restart would not mend.
          livenessProbe:
            httpGet: { path: /q/health/live, port: fusebox, scheme: {{ $scheme }} }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          # It does, on every replica at once, so a failover of under a minute must not empty the service.
          readinessProbe:
            httpGet: { path: /q/health/ready, port: fusebox, scheme: {{ $scheme }} }
            periodSeconds: 5
            timeoutSeconds: 4
            failureThreshold: 13
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            {{- if .Values.tls.enabled }}
            - { name: tls, mountPath: /tls, readOnly: true }
            {{- end }}
            {{- with .Values.volumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - { name: tmp, emptyDir: {} }
        {{- if .Values.tls.enabled }}
        - { name: tls, secret: { secretName: {{ quote .Values.tls.secretName }} } }
        {{- end }}
        {{- with .Values.volumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
