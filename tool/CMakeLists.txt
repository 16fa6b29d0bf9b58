add_executable(floatclean
  Check.cpp
  CheckOptions.cpp
  Command.cpp
  CompileCommands.cpp
  CompileOptions.cpp
  Explain.cpp
  Main.cpp
  Migrate.cpp
  Report.cpp
  Server.cpp
  Tune.cpp
  Verify.cpp)
target_precompile_headers(floatclean REUSE_FROM floatclean_pch_Support)
set_source_files_properties(Command.cpp PROPERTIES
  COMPILE_DEFINITIONS FLOATCLEAN_VERSION="${PROJECT_VERSION}")
target_link_libraries(floatclean PRIVATE
  floatcleanServer floatclean_llvm)
# Cached results are keyed by it.
target_link_options(floatclean PRIVATE -Wl,--build-id=sha1)
# Each worker starts the program anew, which takes twice as long if Clang's
# tables must be relocated.
target_link_options(floatclean PRIVATE -no-pie)

# A stock clang-tidy cannot load code that was built with sanitizers.
if(FLOATCLEAN_TIDY_PLUGIN AND NOT FLOATCLEAN_SANITIZE AND NOT FLOATCLEAN_FUZZ)
  add_subdirectory(tidy-plugin)
endif()
