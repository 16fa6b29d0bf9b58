file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
floatclean_add_library(Project LINK Core SOURCES ${sources})
