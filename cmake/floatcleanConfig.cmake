# What find_package(floatclean) gives:
#   floatclean::floatclean   the program
#   floatclean::runtime      the headers of floatclean/runtime
#   floatclean_add_check(<target> [ALL] [PATHS <path>...] [ARGS <option>...])

cmake_policy(VERSION 3.20)

if(NOT TARGET floatclean::floatclean)
  get_filename_component(_floatclean_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_executable(floatclean::floatclean IMPORTED)
  set_target_properties(floatclean::floatclean PROPERTIES
    IMPORTED_LOCATION "${_floatclean_prefix}/bin/floatclean")
  add_library(floatclean::runtime INTERFACE IMPORTED)
  set_target_properties(floatclean::runtime PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_floatclean_prefix}/include")
  unset(_floatclean_prefix)
endif()

# Adds the target floatclean-<target>, which checks the sources and headers that
# <target> lists, and PATHS, with <target>'s own flags. floatclean-check runs all
# such targets; ALL makes this one part of the default build.
function(floatclean_add_check target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "ALL" "" "PATHS;ARGS")
  if(ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "floatclean_add_check: unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
  get_target_property(folder ${target} SOURCE_DIR)
  set(sources "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},SOURCES>>")
  set(all "")
  if(ARG_ALL)
    set(all ALL)
  endif()
  add_custom_target(floatclean-${target} ${all}
    COMMAND floatclean::floatclean check -p "${CMAKE_BINARY_DIR}"
      "$<FILTER:${sources},INCLUDE,\\.(cu|cuh|cc|cpp|cxx|h|hh|hpp|hxx|inl)$>"
      ${ARG_PATHS} ${ARG_ARGS}
    WORKING_DIRECTORY "${folder}"
    COMMENT "Checking ${target} with floatclean"
    COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
  if(NOT TARGET floatclean-check)
    add_custom_target(floatclean-check)
  endif()
  add_dependencies(floatclean-check floatclean-${target})
endfunction()
