{{/* The container's variables. It refuses what the schema could not refuse with a sentence that says what to do. */}}
{{- define "fusebox.environment" -}}
{{- $plain := dict }}
{{- range $name, $value := .Values.settings }}
  {{- if $value }}{{ $_ := set $plain $name $value }}{{ end }}
{{- end }}
{{- $secret := dict }}
{{- range $name, $reference := .Values.secrets }}
  {{- if $reference }}{{ $_ := set $secret $name $reference }}{{ end }}
{{- end }}

{{- $setByChart := dict
  "FUSEBOX_HOST" "the pods listen on every address"
  "FUSEBOX_PORT" "the port is 7070"
  "FUSEBOX_TLS_CERT" "use tls.secretName"
  "FUSEBOX_TLS_KEY" "use tls.secretName"
  "FUSEBOX_DRAIN_TIME" "use drainSeconds" }}
{{- range $name, $advice := $setByChart }}
  {{- if or (hasKey $plain $name) (hasKey $secret $name) }}
    {{- fail (printf "%s cannot be set: %s." $name $advice) }}
  {{- end }}
{{- end }}

{{- range $name, $value := $plain }}
  {{- if or (regexMatch "_(PASSWORD|TOKEN|SECRET|KEY)$" $name) (regexMatch "://[^/@]*:[^/@]*@|[?&]password=" $value) }}
    {{- fail (printf "settings.%s holds a secret. Put it in a Secret, and name that in secrets.%s." $name $name) }}
  {{- end }}
  {{- if hasKey $secret $name }}
    {{- fail (printf "%s is in both settings and secrets. Remove one of them." $name) }}
  {{- end }}
{{- end }}

{{- /* Without the first three, each pod would start on a database or with a token of its own. */}}
{{- $standard := dict
  "FUSEBOX_DB_URL" (dict "key" "db-url")
  "FUSEBOX_ADMIN_TOKEN" (dict "key" "admin-token")
  "FUSEBOX_AGENT_TOKEN" (dict "key" "agent-token")
  "FUSEBOX_DB_USER" (dict "key" "db-user" "optional" true)
  "FUSEBOX_DB_PASSWORD" (dict "key" "db-password" "optional" true) }}
{{- range $name, $reference := $standard }}
  {{- if not (or (hasKey $plain $name) (hasKey $secret $name)) }}
    {{- $_ := set $secret $name (set $reference "name" $.Values.secretName) }}
  {{- end }}
{{- end }}

{{- $_ := set $plain "JAVA_TOOL_OPTIONS" (.Values.javaOptions | default "") }}
{{- $_ := set $plain "FUSEBOX_DRAIN_TIME" (printf "%ds" (int .Values.drainSeconds)) }}
{{- if .Values.tls.enabled }}
  {{- $_ := set $plain "FUSEBOX_TLS_CERT" "/tls/tls.crt" }}
  {{- $_ := set $plain "FUSEBOX_TLS_KEY" "/tls/tls.key" }}
{{- end }}

{{- $variables := list }}
{{- range $name, $value := $plain }}
  {{- /* Kubernetes would expand $(NAME), and reads $$ as $. */}}
  {{- $variables = append $variables (dict "name" $name "value" (replace "$" "$$" $value)) }}
{{- end }}
{{- range $name, $reference := $secret }}
  {{- $variables = append $variables (dict "name" $name "valueFrom" (dict "secretKeyRef" $reference)) }}
{{- end }}
{{- toYaml $variables }}
{{- end }}
