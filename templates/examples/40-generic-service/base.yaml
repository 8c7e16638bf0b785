server:
  port: 8080
  replicas: 1
  timeout: 30s
  allowed-hosts: [localhost]
database:
  host: localhost
  pool-size: 5
logging:
  level: debug
  format: text
