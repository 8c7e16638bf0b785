# This installation sits behind a slow proxy.
config:
  connect_timeout: 60
