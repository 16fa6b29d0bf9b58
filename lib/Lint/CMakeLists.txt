floatclean_add_library(Lint LINK Checks Engine)
