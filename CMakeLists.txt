cmake_minimum_required(VERSION 3.20)
project(lazyheap VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET z3 jansson inih)

set(LAZYHEAP_WARNINGS -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes)

file(GLOB ENGINE_SOURCES CONFIGURE_DEPENDS
  support/*.c machine/*.c frontend/*.c finitizations/*.c solver/path/*.c solver/heap/*.c
  lazyinit/*.c analyses/*/*.c report/*.c report/*/*.c)
add_library(engine STATIC ${ENGINE_SOURCES})
target_include_directories(engine PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(engine PUBLIC _GNU_SOURCE)
target_compile_options(engine PRIVATE ${LAZYHEAP_WARNINGS})
target_link_libraries(engine PUBLIC PkgConfig::LIBRARIES m)
include(frontend/frontend.cmake OPTIONAL)

file(GLOB CLI_SOURCES CONFIGURE_DEPENDS cli/*.c)
if(CLI_SOURCES)
  add_executable(lazyheap ${CLI_SOURCES})
  target_compile_options(lazyheap PRIVATE ${LAZYHEAP_WARNINGS})
  target_link_libraries(lazyheap PRIVATE engine)
endif()

enable_testing()
add_subdirectory(tests)
