floatclean_add_library(Driver LINK Checks Project Core SOURCES
  Baseline.cpp
  ChangedLines.cpp
  CheckJobs.cpp
  CheckProject.cpp
  CheckSelection.cpp
  EditSet.cpp
  Fixes.cpp
  Git.cpp
  JobRunner.cpp
  Progress.cpp
  ResultCache.cpp
  Shard.cpp
  Suppressions.cpp
  Workers.cpp)
if(EXISTS "${PROJECT_SOURCE_DIR}/lib/Frontend/CMakeLists.txt")
  target_link_libraries(floatcleanDriver PUBLIC floatcleanFrontend)
else()
  target_link_options(floatcleanDriver INTERFACE -Wl,--unresolved-symbols=ignore-all -Wl,-z,lazy)
endif()
