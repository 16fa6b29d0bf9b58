floatclean_add_library(Driver LINK Checks Frontend Project Core SOURCES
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
