# floatclean merges findings across files and runs its own workers, hence
# require_serial. verbose shows a partial parse, with which the hook passes.
- &check
  id: floatclean
  name: floatclean
  description: Find accidental FP64 and narrow memory accesses in CUDA, HIP and OpenCL code
  entry: floatclean check
  language: python
  files: \.(cu|cuh|hip|cl|ocl|opencl|cc|cpp|cxx|h|hh|hpp|hxx|inl|ipp|tpp)$
  require_serial: true
  verbose: true

- <<: *check
  id: floatclean-fix
  name: floatclean --fix
  description: As floatclean, and apply the safe fixes
  entry: floatclean check --fix

- <<: *check
  id: floatclean-system
  description: As floatclean, with the program that is on PATH
  language: system
