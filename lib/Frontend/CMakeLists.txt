file(GLOB_RECURSE headers CONFIGURE_DEPENDS headers/*)
add_custom_command(OUTPUT EmbeddedHeaders.inc
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/headers"
    -DOUTPUT=EmbeddedHeaders.inc -P "${PROJECT_SOURCE_DIR}/cmake/EmbedFolder.cmake"
  DEPENDS ${headers} "${PROJECT_SOURCE_DIR}/cmake/EmbedFolder.cmake"
  VERBATIM)

floatclean_add_library(Frontend USES_AST LINK Analysis Core SOURCES
  Compilation.cpp
  EmbeddedHeaders.cpp
  ExecutionSpaces.cpp
  Invocation.cpp
  LaunchBrackets.cpp
  LeadingIncludes.cpp
  LibraryBodies.cpp
  Parse.cpp
  PreambleCache.cpp
  ProblemLog.cpp
  RecordingFileSystem.cpp
  TokenFilter.cpp)
target_sources(floatcleanFrontend PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/EmbeddedHeaders.inc")
target_include_directories(floatcleanFrontend PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
set_source_files_properties(Invocation.cpp PROPERTIES COMPILE_DEFINITIONS
  "FLOATCLEAN_CLANG_INCLUDE=\"${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include\"")
