# A user's project, built against an installed lazyheap.
cmake_minimum_required(VERSION 3.20)
project(user LANGUAGES C)

find_package(lazyheap 0.1 REQUIRED)

add_executable(library_example ${EXAMPLE})
target_link_libraries(library_example PRIVATE lazyheap::library)

enable_testing()
lazyheap_add_check(right SOURCES stack.c SCOPE 3 DEFINITIONS POPPED=1)
lazyheap_add_check(wrong SOURCES stack.c SCOPE 3 DEFINITIONS POPPED=2 OPTIONS --keep-going)
