find_library(FLOATCLEAN_SHARED_CLANG clang-cpp PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
if(NOT FLOATCLEAN_SHARED_CLANG OR NOT EXISTS "${LLVM_INCLUDE_DIR}/clang-tidy/ClangTidyCheck.h")
  message(STATUS "The clang-tidy plugin is left out: it needs libclang-cpp and clang-tidy's headers")
  return()
endif()

# It shares clang-tidy's LLVM; a second, static one would abort on loading.
add_library(floatclean-tidy MODULE TidyPlugin.cpp)
target_precompile_headers(floatclean-tidy REUSE_FROM floatclean_pch_AST)
target_link_libraries(floatclean-tidy PRIVATE floatcleanChecks "${FLOATCLEAN_SHARED_CLANG}" LLVM)
set_target_properties(floatclean-tidy PROPERTIES
  PREFIX "" DEFINE_SYMBOL "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
install(TARGETS floatclean-tidy LIBRARY DESTINATION lib COMPONENT tidy-plugin EXCLUDE_FROM_ALL)
