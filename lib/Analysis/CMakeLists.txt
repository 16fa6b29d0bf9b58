floatclean_add_library(Analysis USES_AST LINK Core SOURCES
  DeviceCode.cpp
  MathFunctions.cpp
  SourceText.cpp)
