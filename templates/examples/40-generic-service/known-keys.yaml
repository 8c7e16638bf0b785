# The keys that the service reads. Anything may stand below {}.
server: {port: , replicas: , timeout: , allowed-hosts: }
database: {host: , pool-size: }
logging: {level: , format: }
labels: {}
