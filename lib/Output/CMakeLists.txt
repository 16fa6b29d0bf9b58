floatclean_add_library(Output LINK Core SOURCES
  Annotations.cpp
  Json.cpp
  Messages.cpp
  Replacements.cpp
  Sarif.cpp
  Snippet.cpp
  Text.cpp)
