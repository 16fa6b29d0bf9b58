floatclean_add_library(Server LINK Output)
