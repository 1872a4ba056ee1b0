spring.application.name: checkout
server.address: 127.0.0.1
payments.url: http://127.0.0.1:9090

fusebox:
  url: http://127.0.0.1:7070
  token: ${FUSEBOX_AGENT_TOKEN}

resilience4j:
  circuitbreaker:
    configs.default: { slidingWindowSize: 50, minimumNumberOfCalls: 50 }
    instances.payments: { baseConfig: default, waitDurationInOpenState: 45s, permittedNumberOfCallsInHalfOpenState: 1 }
  retry.instances.payments: { maxAttempts: 2, waitDuration: 10ms }
  bulkhead.instances.payments: { maxConcurrentCalls: 20 }

management.endpoints.web.exposure.include: health, circuitbreakers
