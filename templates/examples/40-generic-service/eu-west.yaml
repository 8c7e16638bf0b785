server:
  replicas: 6
  timout: 60s
  allowed-hosts:
    - eu.example.org
database:
  host: db.eu.example.org
  pool-size: 20
labels:
  region: eu-west
