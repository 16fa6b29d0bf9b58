floatclean_add_library(Output LINK Migrate Verify)

# The HTML report's template is compiled in as a string literal.
file(READ ReportPage.html page)
file(CONFIGURE OUTPUT ReportPage.inc CONTENT "R\"html(@page@)html\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ReportPage.html)
target_include_directories(floatcleanOutput PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
