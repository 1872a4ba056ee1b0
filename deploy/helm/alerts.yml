# Prometheus rules, for one control plane scraped as the job "fusebox". Load this file as it is, or let the chart install it.
# Every replica reports the fleet's gauges alike, hence max; counters and the histogram are each replica's own, hence sum.
groups:
  - name: fusebox-fleet
    rules:
      - alert: FuseboxCircuitOpen
        expr: max(fusebox_circuits{state="open"}) > 0
        for: 2m
        # A breaker that keeps failing its trials is half-open for moments in between.
        keep_firing_for: 2m
        labels: { severity: warning }
        annotations:
          summary: "Open circuits: {{ $value }}. The dashboard's first page says which, and why."

      - alert: FuseboxOverrideLeftOn
        expr: max(fusebox_overrides) > 0
        for: 4h
        labels: { severity: info }
        annotations:
          summary: Overrides have been in force for four hours. Release them, or make them policy.

      - alert: FuseboxAgentsDiverged
        expr: max(fusebox_agents{status="diverged"}) > 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "Agents that hold what this database never issued, and take no policy changes: {{ $value }}."

      - alert: FuseboxAgentsBehind
        expr: max by (status) (fusebox_agents{status=~"pending|refused"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Agents that do not run what is saved: {{ $value }} {{ $labels.status }}."

      - alert: FuseboxAgentsUnreachable
        expr: max(fusebox_agents{status="unreachable"}) / sum(max by (status) (fusebox_agents)) > 0.1
        # Less than the five minutes after which a silent instance leaves every count.
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "An override would miss {{ $value | humanizePercentage }} of the agents."

      - alert: FuseboxServiceSilent
        expr: max(fusebox_silent_services) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Services whose instances have all gone silent: {{ $value }}."

  - name: fusebox-control-plane
    rules:
      - alert: FuseboxDown
        expr: absent(up{job="fusebox"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica is up. Calls go on under the last policies, but nobody can change them.

      - alert: FuseboxDatabaseDown
        expr: fusebox_database_up == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach the database, so it saves no change or override."

      - alert: FuseboxReplicaWithoutAgents
        expr: fusebox_streams == 0 and on () sum(fusebox_streams) > 100
        for: 1h
        labels: { severity: info }
        annotations:
          summary: "{{ $labels.instance }} has no agents while others have many. Check that they can reach it."

      - alert: FuseboxDeliverySlow
        expr: histogram_quantile(0.99, sum by (le) (rate(fusebox_delivery_seconds_bucket[15m]))) > 2
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: More than 1% of changes take over 2 s to reach an agent.

      - alert: FuseboxDroppingReports
        expr: sum by (kind) (increase(fusebox_dropped_total[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "Reports of {{ $labels.kind }} were dropped, so the history has gaps."

      - alert: FuseboxRefusingStreams
        expr: sum by (cause) (rate(fusebox_refused_streams_total[5m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Agents keep being refused, for this cause: {{ $labels.cause }}."
