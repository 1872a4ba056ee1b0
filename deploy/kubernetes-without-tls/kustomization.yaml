# The same over plain HTTP, for a cluster whose mesh encrypts the traffic between pods.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../kubernetes
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: fusebox
      spec:
        template:
          metadata:
            annotations:
              prometheus.io/scheme: http
          spec:
            containers:
              - name: control-plane
                env:
                  - { name: FUSEBOX_TLS_CERT, $patch: delete }
                  - { name: FUSEBOX_TLS_KEY, $patch: delete }
                startupProbe: { httpGet: { scheme: HTTP } }
                livenessProbe: { httpGet: { scheme: HTTP } }
                readinessProbe: { httpGet: { scheme: HTTP } }
                volumeMounts:
                  - { mountPath: /tls, $patch: delete }
            volumes:
              - { name: tls, $patch: delete }
