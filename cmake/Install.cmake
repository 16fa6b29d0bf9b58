# One layout serves `cmake --install`, the tarball and the wheel:
#   bin/floatclean
#   lib/floatclean/clang/include    Clang's own headers, found relative to the program
#   lib/cmake/floatclean            the CMake package
#   include/floatclean/runtime      what migrated code includes

# The destinations below start with "./", which newer CMake would warn about.
if(POLICY CMP0177)
  cmake_policy(SET CMP0177 NEW)
endif()

set(prefix .)
set(programs bin)
if(SKBUILD)
  # pip puts these in the environment's own folders, so no Python starts with the program.
  set(prefix "${SKBUILD_DATA_DIR}")
  set(programs "${SKBUILD_SCRIPTS_DIR}")
endif()

if(FLOATCLEAN_PREBUILT)
  install(PROGRAMS "${FLOATCLEAN_PREBUILT}/bin/floatclean" DESTINATION "${programs}")
  set(clang_headers "${FLOATCLEAN_PREBUILT}/lib/floatclean/clang/include")
else()
  install(TARGETS floatclean RUNTIME DESTINATION "${programs}")
  file(REAL_PATH "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include" clang_headers)
endif()

install(DIRECTORY "${clang_headers}/" DESTINATION "${prefix}/lib/floatclean/clang/include"
  REGEX "/(fuzzer|hlsl|openmp_wrappers|ppc_wrappers|zos_wrappers)$" EXCLUDE
  REGEX "/(altivec|hexagon|hvx_|opencl-c\\.h|vecintrin|velintrin)[^/]*$" EXCLUDE)
install(DIRECTORY include/floatclean/runtime DESTINATION "${prefix}/include/floatclean"
  PATTERN ".*" EXCLUDE)
install(FILES LICENSE DESTINATION "${prefix}/share/doc/floatclean")

include(CMakePackageConfigHelpers)
write_basic_package_version_file(floatcleanConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/floatcleanConfig.cmake "${PROJECT_BINARY_DIR}/floatcleanConfigVersion.cmake"
  DESTINATION "${prefix}/lib/cmake/floatclean")

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME "floatclean-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
include(CPack)
