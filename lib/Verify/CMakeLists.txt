floatclean_add_library(Verify LINK Lint)
