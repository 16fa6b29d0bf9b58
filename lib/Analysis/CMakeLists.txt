floatclean_add_library(Analysis USES_AST LINK Syntax)
