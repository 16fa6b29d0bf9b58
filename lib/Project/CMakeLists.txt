floatclean_add_library(Project LINK Core)
