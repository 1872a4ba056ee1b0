name: pay
endpoint: e
breaker: {}
