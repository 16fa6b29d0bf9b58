floatclean_add_library(Core SOURCES
  ApplyEdits.cpp
  Cache.cpp
  Diff.cpp
  FileReport.cpp
  Finding.cpp
  Fingerprint.cpp
  Merge.cpp
  ParseJson.cpp
  Serialize.cpp
  SourceFiles.cpp
  Wording.cpp
  WriteChanges.cpp)
