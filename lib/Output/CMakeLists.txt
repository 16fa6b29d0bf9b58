floatclean_add_library(Output LINK Core SOURCES
  Json.cpp
  Messages.cpp
  Snippet.cpp
  Text.cpp)
