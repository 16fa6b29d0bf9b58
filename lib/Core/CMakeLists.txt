floatclean_add_library(Core SOURCES
  FileReport.cpp
  Finding.cpp
  Merge.cpp
  Serialize.cpp
  SourceFiles.cpp
  Wording.cpp)
