# find_package(lazyheap) gives the program lazyheap::lazyheap, the library lazyheap::library, and:
#
#   lazyheap_add_check(NAME SOURCES file...
#                      [SCOPE n] [ENTRY function] [FIN file] [TIMEOUT seconds]
#                      [INCLUDE_DIRECTORIES dir...] [DEFINITIONS name[=value]...] [OPTIONS option...])
#
# which adds a test that passes only if the check holds. Paths are relative to the current source
# folder. Reports and reproducers go to lazyheap-out/NAME in the current binary folder.

include("${CMAKE_CURRENT_LIST_DIR}/lazyheapTargets.cmake")

function(lazyheap_add_check name)
  cmake_parse_arguments(PARSE_ARGV 1 check "" "SCOPE;ENTRY;FIN;TIMEOUT"
    "SOURCES;INCLUDE_DIRECTORIES;DEFINITIONS;OPTIONS")
  if(check_UNPARSED_ARGUMENTS OR check_KEYWORDS_MISSING_VALUES OR NOT check_SOURCES)
    message(FATAL_ERROR "lazyheap_add_check(${name}) needs SOURCES, and a value after each keyword. "
      "Not understood: ${check_UNPARSED_ARGUMENTS} ${check_KEYWORDS_MISSING_VALUES}")
  endif()
  set(arguments --out "${CMAKE_CURRENT_BINARY_DIR}/lazyheap-out/${name}")
  foreach(keyword SCOPE ENTRY FIN TIMEOUT)
    if(DEFINED check_${keyword})
      string(TOLOWER ${keyword} option)
      list(APPEND arguments --${option} "${check_${keyword}}")
    endif()
  endforeach()
  list(TRANSFORM check_INCLUDE_DIRECTORIES PREPEND -I)
  list(TRANSFORM check_DEFINITIONS PREPEND -D)
  add_test(NAME ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND lazyheap::lazyheap check ${check_SOURCES} ${arguments}
      ${check_INCLUDE_DIRECTORIES} ${check_DEFINITIONS} ${check_OPTIONS})
endfunction()
