# promtool test rules deploy/alerts.test.yml. In a series, 3x4 is five samples of 3.
rule_files:
  - helm/alerts.yml

tests:
  - name: An open circuit is counted once for two replicas, and a half-open moment does not end the alert
    interval: 1m
    input_series:
      - { series: 'fusebox_circuits{state="open",instance="a"}', values: 3x4 0 3x4 }
      - { series: 'fusebox_circuits{state="open",instance="b"}', values: 3x4 0 3x4 }
      - { series: 'fusebox_circuits{state="closed",instance="a"}', values: 90x10 }
    alert_rule_test:
      - { alertname: FuseboxCircuitOpen, eval_time: 1m, exp_alerts: [] }
      - alertname: FuseboxCircuitOpen
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Open circuits: 3. The dashboard's first page says which, and why."

  - name: An override is left on
    interval: 1m
    input_series:
      - { series: 'fusebox_overrides', values: 1x300 }
    alert_rule_test:
      - { alertname: FuseboxOverrideLeftOn, eval_time: 3h, exp_alerts: [] }
      - alertname: FuseboxOverrideLeftOn
        eval_time: 4h
        exp_alerts:
          - exp_labels: { severity: info }
            exp_annotations:
              summary: "Overrides have been in force for four hours. Release them, or make them policy."

  - name: Agents diverge
    interval: 1m
    input_series:
      - { series: 'fusebox_agents{status="diverged"}', values: 0x4 7x4 }
    alert_rule_test:
      - { alertname: FuseboxAgentsDiverged, eval_time: 4m, exp_alerts: [] }
      - alertname: FuseboxAgentsDiverged
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "Agents that hold what this database never issued, and take no policy changes: 7."

  - name: A refusal lasts, and a rollout does not
    interval: 1m
    input_series:
      - { series: 'fusebox_agents{status="refused"}', values: 2x9 }
      - { series: 'fusebox_agents{status="pending"}', values: 0x4 50 0x4 }
    alert_rule_test:
      - alertname: FuseboxAgentsBehind
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: warning, status: refused }
            exp_annotations:
              summary: "Agents that do not run what is saved: 2 refused."

  - name: A twentieth of the fleet is unreachable, and then a fifth
    interval: 1m
    input_series:
      - { series: 'fusebox_agents{status="unreachable",instance="a"}', values: 5x4 20x4 }
      - { series: 'fusebox_agents{status="in-sync",instance="a"}', values: 95x4 80x4 }
      - { series: 'fusebox_agents{status="unreachable",instance="b"}', values: 5x4 20x4 }
      - { series: 'fusebox_agents{status="in-sync",instance="b"}', values: 95x4 80x4 }
    alert_rule_test:
      - { alertname: FuseboxAgentsUnreachable, eval_time: 4m, exp_alerts: [] }
      - alertname: FuseboxAgentsUnreachable
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "An override would miss 20% of the agents."

  - name: A service goes silent
    interval: 1m
    input_series:
      - { series: 'fusebox_silent_services', values: 1x9 }
    alert_rule_test:
      - { alertname: FuseboxServiceSilent, eval_time: 4m, exp_alerts: [] }
      - alertname: FuseboxServiceSilent
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Services whose instances have all gone silent: 1."

  - name: One replica is down, and then both
    interval: 1m
    input_series:
      - { series: 'up{job="fusebox",instance="a"}', values: 0x9 }
      - { series: 'up{job="fusebox",instance="b"}', values: 1x4 0x4 }
    alert_rule_test:
      - { alertname: FuseboxDown, eval_time: 4m, exp_alerts: [] }
      - alertname: FuseboxDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "No replica is up. Calls go on under the last policies, but nobody can change them."

  - name: The database has a blip, and then an outage
    interval: 1m
    input_series:
      - { series: 'fusebox_database_up{instance="a"}', values: 1 0 1 1 0x4 }
    alert_rule_test:
      - { alertname: FuseboxDatabaseDown, eval_time: 1m, exp_alerts: [] }
      - alertname: FuseboxDatabaseDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical, instance: a }
            exp_annotations:
              summary: "a cannot reach the database, so it saves no change or override."

  - name: All agents are on one replica
    interval: 1m
    input_series:
      - { series: 'fusebox_streams{instance="a"}', values: 500x70 }
      - { series: 'fusebox_streams{instance="b"}', values: 0x70 }
    alert_rule_test:
      - { alertname: FuseboxReplicaWithoutAgents, eval_time: 30m, exp_alerts: [] }
      - alertname: FuseboxReplicaWithoutAgents
        eval_time: 1h
        exp_alerts:
          - exp_labels: { severity: info, instance: b }
            exp_annotations:
              summary: "b has no agents while others have many. Check that they can reach it."

  - name: Delivery is quick, and then slow
    interval: 1m
    input_series:
      - { series: 'fusebox_delivery_seconds_bucket{le="2.0"}', values: 0+100x20 2000x20 }
      - { series: 'fusebox_delivery_seconds_bucket{le="5.0"}', values: 0+100x41 }
      - { series: 'fusebox_delivery_seconds_bucket{le="+Inf"}', values: 0+100x41 }
    alert_rule_test:
      - { alertname: FuseboxDeliverySlow, eval_time: 20m, exp_alerts: [] }
      - alertname: FuseboxDeliverySlow
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "More than 1% of changes take over 2 s to reach an agent."

  - name: Transitions are dropped once
    interval: 1m
    input_series:
      - { series: 'fusebox_dropped_total{kind="transitions"}', values: 0x4 9x20 }
      - { series: 'fusebox_dropped_total{kind="traffic"}', values: 4x25 }
    alert_rule_test:
      - alertname: FuseboxDroppingReports
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: warning, kind: transitions }
            exp_annotations:
              summary: "Reports of transitions were dropped, so the history has gaps."
      - { alertname: FuseboxDroppingReports, eval_time: 20m, exp_alerts: [] }

  - name: A token keeps being refused, and a limit is met once
    interval: 1m
    input_series:
      - { series: 'fusebox_refused_streams_total{cause="token"}', values: 0+4x20 }
      - { series: 'fusebox_refused_streams_total{cause="limit"}', values: 0 1x19 }
    alert_rule_test:
      - alertname: FuseboxRefusingStreams
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: warning, cause: token }
            exp_annotations:
              summary: "Agents keep being refused, for this cause: token."
