floatclean_add_library(Migrate USES_AST LINK Analysis Lint)
