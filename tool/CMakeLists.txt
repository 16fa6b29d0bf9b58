add_executable(floatclean
  Main.cpp)
target_precompile_headers(floatclean REUSE_FROM floatclean_pch_Support)
target_link_libraries(floatclean PRIVATE
  floatcleanChecks
  floatcleanCore
  floatclean_llvm)
