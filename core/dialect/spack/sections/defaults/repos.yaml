repos:
  builtin:
    git: https://github.com/spack/spack-packages.git
    branch: releases/v2025.11
