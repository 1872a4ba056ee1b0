# Every kind of policy, for scripts/check-meshes: each section, the ends of each range, and awkward names.
- { name: everything, endpoint: '*', timeout: { total: 30s } }
- { name: prefix, endpoint: pay*, breaker: {} }
- name: Payments_EU.v2
  endpoint: payments/*
  description: "Text with: a colon,\n---\nand a document marker"
  runbook: https://example.com/runbook
  timeout: { perAttempt: 1.5s, total: 120000ms }
  breaker: { failureRatePercent: 12.5, windowCalls: 40, slowAfter: 1s, probes: 3, rampUp: 20s, scope: fleet }
  retry: { maxAttempts: 4, budgetPercent: 12.5, statuses: [408, 429, 503, 509, 599] }
  rateLimit: { calls: 100, per: 1s, scope: fleet, shared: true }
  bulkhead: { maxConcurrent: 40, maxWait: 1s, maxQueue: 10, shared: true }
- { name: payments-eu-v2, endpoint: payments/charge, retry: { enabled: false }, rateLimit: { calls: 5, per: 10s } }
- name: largest
  endpoint: largest/*
  timeout: { perAttempt: 2d, total: 365d }
  breaker: { failureRatePercent: 100, windowTime: 1h, minimumCalls: 2147483647, openFor: 365d, openForMax: unlimited }
  retry: { maxAttempts: 100, baseDelay: 365d, maxDelay: unlimited, budgetPercent: 10000, budgetMinimum: 2147483646 }
  rateLimit: { calls: 2147483647, per: 1ms }
  bulkhead: { maxConcurrent: 2147483647 }
- name: smallest
  endpoint: smallest/*
  timeout: { perAttempt: 1.0001ms, total: 1ms }
  breaker: { failureRatePercent: 1, windowCalls: 1, openFor: 1ms }
  retry:
    { maxAttempts: 2, backoff: fixed, baseDelay: 0s, maxDelay: 0s, budgetPercent: 0, budgetMinimum: 0, statuses: [] }
  rateLimit: { calls: 1, per: 1h, burst: 1, maxWait: 1s }
  bulkhead: { maxConcurrent: 1, maxQueue: 0 }
- name: observing
  endpoint: observing/*
  breaker: { observeOnly: true }
  retry: { budgetPercent: unlimited }
  rateLimit: { calls: 10, per: 1m, scope: fleet, observeOnly: true }
- { name: imported, endpoint: imported, timeout: { perAttempt: 1s }, retry: { maxAttempts: 1 } }

# Methods, paths and ports.
- { name: catalog, endpoint: catalog/*, retry: {}, breaker: {} }
- { name: catalog-get, endpoint: catalog/GET, retry: { statuses: [500] } }
- { name: catalog-item, endpoint: 'catalog/GET /v1.0/items/{id}', timeout: { total: 1s } }
- { name: catalog-admin, endpoint: catalog/POST /admin/*, timeout: { enabled: false } }
- { name: catalog-port, endpoint: catalog:8080/*, bulkhead: { maxConcurrent: 5 } }
- { name: catalog-no-port, endpoint: catalog:99999/*, bulkhead: { maxConcurrent: 5 } }
- { name: catalog-grpc, endpoint: catalog:9090/shop.v1.Catalog/Find, timeout: { total: 250ms } }

# Callers whose names are cleaned alike, or that YAML would not read as text.
- { name: caller-1, endpoint: catalog/*, service: Check_Out, bulkhead: { maxConcurrent: 1 } }
- { name: caller-2, endpoint: catalog/*, service: check-out, bulkhead: { maxConcurrent: 2 } }
- { name: caller-3, endpoint: catalog/*, service: check.out, breaker: { enabled: false } }
- { name: caller-4, endpoint: catalog/*, service: 'y', bulkhead: { maxConcurrent: 4 } }
- { name: caller-5, endpoint: catalog/*, service: '0o17', bulkhead: { maxConcurrent: 5 } }
- { name: '1e3', endpoint: catalog/*, service: '1e3', bulkhead: { maxConcurrent: 6 } }
- { name: 'no', endpoint: catalog/*, service: 'Caisse générale #1', bulkhead: { maxConcurrent: 7 } }

# Dependencies whose hosts and routes are cleaned or shortened alike.
- { name: dotted, endpoint: 'Größe: "a" #b/*', breaker: {} }
- { name: dashed, endpoint: n/*, breaker: {} }
- { name: long-1, endpoint: long-1/*, breaker: {} }
- { name: long-2, endpoint: long-2/*, breaker: {} }

- { name: unmapped, endpoint: unmapped/*, breaker: {} }
