find_package(Python3 COMPONENTS Interpreter)
find_program(FLOATCLEAN_LIT NAMES lit llvm-lit HINTS "${LLVM_TOOLS_BINARY_DIR}")
set(have_tidy_plugin False)
if(TARGET floatclean-tidy)
  set(have_tidy_plugin True)
endif()
set(sanitized False)
if(FLOATCLEAN_SANITIZE)
  set(sanitized True)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_subdirectory(Fuzz)

add_executable(change-tool Support/ChangeTool.cpp)
target_precompile_headers(change-tool REUSE_FROM floatclean_pch_Support)
target_link_libraries(change-tool PRIVATE floatcleanCore floatclean_llvm)

add_executable(stages-tool Migrate/Precision/StagesTool.cpp)
target_precompile_headers(stages-tool REUSE_FROM floatclean_pch_AST)
target_link_libraries(stages-tool PRIVATE floatcleanMigrate floatclean_llvm)
# As for floatclean itself, so that its workers start as fast.
target_link_options(stages-tool PRIVATE -no-pie)

add_custom_target(check
  COMMAND "${FLOATCLEAN_LIT}" -sv "${CMAKE_CURRENT_BINARY_DIR}"
  DEPENDS change-tool floatclean floatclean-fuzz stages-tool
    $<TARGET_NAME_IF_EXISTS:floatclean-tidy>
  USES_TERMINAL)
