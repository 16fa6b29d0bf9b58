version: 1
checks:
  precision-narrow-call: warning
ignore-folded: true
architectures: [gfx942]
cuda-path: none
rocm-path: none
overrides:
  - paths: [shown.cu]
    ignore-folded: false
  - paths: [both.hip]
    architectures: [sm_86, gfx1100]
  - paths: [kernel.cl]
    flags: [-cl-std=CL2.0, -DTILE=8]
  - paths: [all.cu]
    architectures: [all]
  - paths: [major.cu]
    architectures: [all-major]
