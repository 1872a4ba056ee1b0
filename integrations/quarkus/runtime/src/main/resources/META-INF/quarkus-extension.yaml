name: Fusebox
metadata:
  keywords: [circuit-breaker, retry, timeout, bulkhead, rate-limit, fault-tolerance]
  config: [fusebox.]
