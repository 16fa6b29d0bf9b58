floatclean_add_library(Output LINK Sass Core SOURCES
  Annotations.cpp
  Json.cpp
  Messages.cpp
  Replacements.cpp
  ReportCharts.cpp
  ReportHtml.cpp
  ReportJson.cpp
  ReportText.cpp
  ReportWording.cpp
  Sarif.cpp
  Snippet.cpp
  Text.cpp
  VerifyJson.cpp
  VerifyText.cpp)
