find_package(GTest QUIET CONFIG)
if(NOT TARGET GTest::gmock)
  message(STATUS "The unit tests are left out: they need GoogleTest and GoogleMock")
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.cpp")
add_executable(UnitTests ${sources})
set_target_properties(UnitTests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
# The tests also reach the libraries' private headers, as in "Analysis/Fp64/GraphBuilder.h".
target_include_directories(UnitTests PRIVATE . "${PROJECT_SOURCE_DIR}/lib")
target_link_libraries(UnitTests PRIVATE floatcleanOutput floatclean_llvm GTest::gmock)
target_link_options(UnitTests PRIVATE -Wl,--build-id=sha1)
target_precompile_headers(UnitTests PRIVATE
  <gmock/gmock.h> <gtest/gtest.h> <llvm/ADT/STLExtras.h> <llvm/Support/MemoryBuffer.h>)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
