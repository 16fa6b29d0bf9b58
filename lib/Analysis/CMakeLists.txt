floatclean_add_library(Analysis USES_AST LINK Core SOURCES
  DeviceCode.cpp
  Fp64/FloatSpelling.cpp
  Fp64/GraphBuilder.cpp
  Fp64/GraphCalls.cpp
  Fp64/GraphDraft.cpp
  Fp64/Hazards.cpp
  Fp64/Narrowing.cpp
  Fp64/NvccModel.cpp
  Fp64/Regions.cpp
  Fp64/Syntax.cpp
  MathFunctions.cpp
  SourceText.cpp)
