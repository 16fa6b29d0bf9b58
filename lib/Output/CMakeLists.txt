floatclean_add_library(Output LINK Migrate Verify)
