floatclean_add_library(Syntax USES_AST LINK Core)
