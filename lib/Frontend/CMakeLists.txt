floatclean_add_library(Frontend USES_AST LINK Project Syntax)
floatclean_embed(Frontend EmbeddedHeaders.inc "${CMAKE_CURRENT_SOURCE_DIR}/headers")
# Where the program finds Clang's headers before it is installed.
if(NOT FLOATCLEAN_PORTABLE)
  set(clang_headers "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include")
endif()
set_source_files_properties(Invocation.cpp PROPERTIES COMPILE_DEFINITIONS
  "FLOATCLEAN_CLANG_INCLUDE=\"${clang_headers}\"")
