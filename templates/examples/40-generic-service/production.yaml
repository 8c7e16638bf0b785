server:
  replicas: 4
  allowed-hosts:
    - shop.example.org
    - api.example.org
database:
  host: db.example.org
  pool-size: 20
logging:
  level: info
  format: json
