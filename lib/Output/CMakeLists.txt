floatclean_add_library(Output LINK Tune)

# The template of the web pages is compiled in as a string literal.
file(READ Page.html page)
file(CONFIGURE OUTPUT Page.inc CONTENT "R\"html(@page@)html\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Page.html)
target_include_directories(floatcleanOutput PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
