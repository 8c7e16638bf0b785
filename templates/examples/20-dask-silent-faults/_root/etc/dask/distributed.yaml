# The nodes have no local disk.
worker:
  memory:
    target: false
    spill: false

distributed.comm.timeouts.connect: 90s
