checks:
  fp64-implicit-literal: note
