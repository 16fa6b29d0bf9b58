set(runtime "${PROJECT_SOURCE_DIR}/include/floatclean/runtime")
file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${runtime}/*.h")
add_custom_command(OUTPUT RuntimeFiles.inc
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${runtime}"
    -DOUTPUT=RuntimeFiles.inc -P "${PROJECT_SOURCE_DIR}/cmake/EmbedFolder.cmake"
  DEPENDS ${headers} "${PROJECT_SOURCE_DIR}/cmake/EmbedFolder.cmake"
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.cpp")
floatclean_add_library(Migrate USES_AST LINK Driver Analysis Sass SOURCES ${sources})
target_sources(floatcleanMigrate PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/RuntimeFiles.inc")
target_include_directories(floatcleanMigrate PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}")
