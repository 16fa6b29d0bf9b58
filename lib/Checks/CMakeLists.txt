floatclean_add_library(Checks USES_AST LINK Analysis)
