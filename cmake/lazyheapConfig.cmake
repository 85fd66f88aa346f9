# find_package(lazyheap) gives the program lazyheap::lazyheap, the library lazyheap::library, and:
#
#   lazyheap_add_check(NAME SOURCES file... [TARGET target]
#                      [SCOPE n] [ENTRY function] [FIN file] [TIMEOUT seconds]
#                      [EXPLORE] [STEPS n] [INIT function] [STEP function...] [DONE function]
#                      [INCLUDE_DIRECTORIES dir...] [DEFINITIONS name[=value]...] [OPTIONS option...])
#
# which adds a test that passes only if the check holds. With any keyword of the third line, it runs
# `explore` in place of `check`. Paths are relative to the current source folder.
# Reports and reproducers go to lazyheap-out/NAME in the current binary folder.

include("${CMAKE_CURRENT_LIST_DIR}/lazyheapTargets.cmake")

# The items with `flag` before each. Generator expressions among them may give lists, or nothing.
# They pass through a property, where a comma or a > in a plain item means nothing special.
function(_lazyheap_prefix variable flag items)
  string(SHA1 key "${items}")
  set_property(TARGET lazyheap::lazyheap PROPERTY ITEMS_${key} "${items}")
  set(items "$<FILTER:$<GENEX_EVAL:$<TARGET_PROPERTY:lazyheap::lazyheap,ITEMS_${key}>>,INCLUDE,.>")
  set(${variable} "$<$<NOT:$<STREQUAL:${items},>>:${flag}$<JOIN:${items},;${flag}>>" PARENT_SCOPE)
endfunction()

# Only the build knows all the flags that a target's sources get, so they come from its commands.
function(_lazyheap_flags_of_target variable name target)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "lazyheap_add_check(${name}): there is no target ${target}")
  endif()
  get_target_property(original ${target} ALIASED_TARGET)
  if(original)
    set(target ${original})
  endif()
  get_target_property(type ${target} TYPE)
  get_target_property(is_imported ${target} IMPORTED)
  if(type STREQUAL "INTERFACE_LIBRARY" OR is_imported)
    # It compiles nothing, so a file that uses it stands in.
    set(user lazyheap_flags_${name})
    string(MAKE_C_IDENTIFIER "${user}" user)
    file(GENERATE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${user}.c" CONTENT "typedef int unused;\n")
    add_library(${user} OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/${user}.c")
    target_link_libraries(${user} PRIVATE ${target})
    set(target ${user})
  endif()
  set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  get_property(has_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(${variable} -p "${CMAKE_BINARY_DIR}"
    --built-with "CMakeFiles/${target}.dir/$<$<BOOL:${has_configurations}>:$<CONFIG>/>" PARENT_SCOPE)
endfunction()

function(lazyheap_add_check name)
  cmake_parse_arguments(PARSE_ARGV 1 check "EXPLORE" "TARGET;SCOPE;ENTRY;FIN;TIMEOUT;STEPS;INIT;DONE"
    "SOURCES;STEP;INCLUDE_DIRECTORIES;DEFINITIONS;OPTIONS")
  if(check_UNPARSED_ARGUMENTS OR check_KEYWORDS_MISSING_VALUES OR NOT check_SOURCES)
    message(FATAL_ERROR "lazyheap_add_check(${name}) needs SOURCES, and a value after each keyword. "
      "Not understood: ${check_UNPARSED_ARGUMENTS} ${check_KEYWORDS_MISSING_VALUES}")
  endif()
  set(arguments --out "${CMAKE_CURRENT_BINARY_DIR}/lazyheap-out/${name}")
  foreach(keyword SCOPE ENTRY FIN TIMEOUT STEPS INIT DONE)
    if(DEFINED check_${keyword})
      string(TOLOWER ${keyword} option)
      list(APPEND arguments --${option} "${check_${keyword}}")
    endif()
  endforeach()
  foreach(step IN LISTS check_STEP)
    list(APPEND arguments --step "${step}")
  endforeach()
  set(command check)
  if(check_EXPLORE OR DEFINED check_STEPS OR DEFINED check_INIT OR DEFINED check_STEP OR DEFINED check_DONE)
    set(command explore)
  endif()
  if(DEFINED check_TARGET)
    _lazyheap_flags_of_target(target_flags ${name} ${check_TARGET})
    list(APPEND arguments ${target_flags})
  endif()
  _lazyheap_prefix(folders -I "${check_INCLUDE_DIRECTORIES}")
  _lazyheap_prefix(macros -D "${check_DEFINITIONS}")
  add_test(NAME ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMAND_EXPAND_LISTS
    COMMAND lazyheap::lazyheap ${command} "${check_SOURCES}" "${arguments}" "${folders}" "${macros}"
      "${check_OPTIONS}")
endfunction()
