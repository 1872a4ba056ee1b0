# kubectl apply --kustomize deploy/kubernetes, once the secrets "fusebox" and "fusebox-tls" exist: see docs/operations/kubernetes.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - disruption-budget.yaml
images:
  # Build the Dockerfile, push the image, and name it here.
  - name: fusebox
    newName: registry.example.com/fusebox
    newTag: 0.2.0
