floatclean_add_library(Core LINK Support)
floatclean_embed(Core RuntimeHeaders.inc "${PROJECT_SOURCE_DIR}/include/floatclean/runtime")
