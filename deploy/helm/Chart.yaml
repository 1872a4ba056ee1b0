apiVersion: v2
name: fusebox
description: The Fusebox control plane, on a Postgres of your own
type: application
version: 0.2.0
appVersion: 0.2.0
# The spread of the pods uses matchLabelKeys.
kubeVersion: ">=1.27.0-0"
