file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
floatclean_add_library(Checks USES_AST LINK Analysis SOURCES ${sources})
