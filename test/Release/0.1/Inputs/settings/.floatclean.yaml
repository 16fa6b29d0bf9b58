version: 1
checks:
  fp64-*: off
  fp64-implicit-literal: on
  fp64-math-call: note
  memory-vec3-array: warning
exclude:
  - third_party/
  - "*.generated.cu"
  - "!wanted.generated.cu"
  - /src/**/old.cu
flags: [-Iinclude, -DFROM_SETTINGS -DSPLIT=2]
architectures: [sm_80, sm_90]
build-dir: database
cuda-path: none
overrides:
  - paths: [tests/]
    checks:
      fp64-*: off
  - paths: [src/fast/]
    flags: [--use_fast_math]
    architectures: [sm_75]
