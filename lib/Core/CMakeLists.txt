floatclean_add_library(Core SOURCES
  Finding.cpp
  Merge.cpp
  Serialize.cpp)
