# A library may link only those that stand above it here. utils/check_layers.py
# holds the includes to what each one links.
add_subdirectory(Support)
add_subdirectory(Core)
add_subdirectory(Project)
add_subdirectory(Syntax)
add_subdirectory(Frontend)
add_subdirectory(Analysis)
add_subdirectory(Checks)
add_subdirectory(Engine)
add_subdirectory(Lint)
add_subdirectory(Verify)
add_subdirectory(Migrate)
add_subdirectory(Output)
