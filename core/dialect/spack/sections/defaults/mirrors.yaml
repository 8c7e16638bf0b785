mirrors:
  spack-public:
    binary: false
    url: https://mirror.spack.io
