pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

# Each file in unit/ is one Check program; support/ holds what they share.
file(GLOB SUPPORT_SOURCES CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${SUPPORT_SOURCES})
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC engine PkgConfig::CHECK)

add_custom_target(tests)
file(GLOB UNIT_SOURCES CONFIGURE_DEPENDS unit/*.c)
foreach(source ${UNIT_SOURCES})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(tests ${name})
  add_test(NAME ${name} COMMAND ${name})
endforeach()
