find_package(Python3 COMPONENTS Interpreter)
find_program(FLOATCLEAN_LIT NAMES lit llvm-lit HINTS "${LLVM_TOOLS_BINARY_DIR}")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check
  COMMAND "${FLOATCLEAN_LIT}" -sv "${CMAKE_CURRENT_BINARY_DIR}"
  DEPENDS floatclean
  USES_TERMINAL)
