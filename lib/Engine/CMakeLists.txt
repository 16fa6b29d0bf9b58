floatclean_add_library(Engine LINK Frontend)
