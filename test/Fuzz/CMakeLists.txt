# Each NameFuzzer.cpp becomes build/fuzz/Name. Without FLOATCLEAN_FUZZ such a
# program only replays the files that it is given.

floatclean_add_library(FuzzEntry SOURCES Entry.cpp)
if(FLOATCLEAN_FUZZ)
  target_compile_definitions(floatcleanFuzzEntry PRIVATE FLOATCLEAN_FUZZ)
  target_link_options(floatcleanFuzzEntry INTERFACE -fsanitize=fuzzer)
endif()
add_custom_target(floatclean-fuzz)

function(floatclean_add_fuzzer name library)
  add_executable(fuzz${name} ${name}Fuzzer.cpp)
  target_precompile_headers(fuzz${name} REUSE_FROM floatclean_pch_Support)
  target_include_directories(fuzz${name} PRIVATE "${PROJECT_SOURCE_DIR}/lib")
  target_link_libraries(fuzz${name} PRIVATE floatclean${library} floatcleanFuzzEntry floatclean_llvm)
  set_target_properties(fuzz${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fuzz")
  add_dependencies(floatclean-fuzz fuzz${name})
endfunction()

floatclean_add_fuzzer(Baseline Lint)
floatclean_add_fuzzer(Branches Syntax)
floatclean_add_fuzzer(GuardedKernels Frontend)
floatclean_add_fuzzer(CommandLine Project)
floatclean_add_fuzzer(Database Project)
floatclean_add_fuzzer(Listing Verify)
floatclean_add_fuzzer(PrecisionHeader Migrate)
floatclean_add_fuzzer(Ptxas Verify)
floatclean_add_fuzzer(Settings Project)
floatclean_add_fuzzer(SetupScript Project)
floatclean_add_fuzzer(SourceScan Project)
floatclean_add_fuzzer(Suppressions Lint)
floatclean_add_fuzzer(Tables Tune)
