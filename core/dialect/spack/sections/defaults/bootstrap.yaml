bootstrap:
  enable: true
  root: $user_cache_path/bootstrap
  sources:
  - name: github-actions-v2
    metadata: $spack/share/spack/bootstrap/github-actions-v2
  - name: github-actions-v0.6
    metadata: $spack/share/spack/bootstrap/github-actions-v0.6
  - name: spack-install
    metadata: $spack/share/spack/bootstrap/spack-install
  trusted:
    github-actions-v2: true
    github-actions-v0.6: true
    spack-install: true
