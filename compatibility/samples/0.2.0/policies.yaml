name: payments
endpoint: payments/*
service: checkout
description: "Card payments: \"quotes\", a backslash \\, ü and 🔌"
owner: Cards team
runbook: https://wiki.example.com/payments
timeout: {perAttempt: 2s, total: 9s}
breaker:
  failureRatePercent: 37.5
  slowAfter: 750ms
  slowRatePercent: 80
  windowCalls: 4
  windowIdle: unlimited
  minimumCalls: 2
  openFor: 1h
  openForMax: unlimited
  openForMultiplier: 1.5
  openForJitterPercent: 10
  probes: 3
  probeTimeout: 20s
  rampUp: 5s
  counts: attempts
  countBulkheadRejections: true
  ignoreExceptions: [com.example.Declined]
retry:
  maxAttempts: 4
  backoff: exponential
  baseDelay: 50ms
  multiplier: 3
  maxDelay: 1s
  jitterPercent: 25
  budgetPercent: unlimited
  budgetMinimum: 5
  statuses: [429, 503]
  retryExceptions: [java.io.IOException]
  ignoreExceptions: [java.io.FileNotFoundException]
bulkhead: {maxConcurrent: 40, maxWait: 100ms, maxQueue: 7, shared: true}
---
name: everything-else
endpoint: '*'
breaker: {windowTime: 30s, observeOnly: true, recordExceptions: [java.io.IOException]}
retry: {enabled: false}
---
name: partner
endpoint: partner/*
owner: Partners team
breaker: {scope: fleet, windowCalls: 4, minimumCalls: 4, openFor: 1h}
hedge: {extraLoadPercent: 2.5, after: 150ms}
bulkhead: {maxConcurrent: 200, adaptive: true, minConcurrent: 4}
---
name: quota
endpoint: quota/*
hedge: {enabled: false}
rateLimit: {calls: 4, per: 1h, burst: 4, maxWait: 10ms, scope: fleet, shared: true}
---
name: search
endpoint: search/*
rateLimit: {calls: 2, per: 1m, burst: 1, observeOnly: true}
