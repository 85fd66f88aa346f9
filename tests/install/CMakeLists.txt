# A user's project, built against an installed lazyheap.
cmake_minimum_required(VERSION 3.20)
project(user LANGUAGES C)

find_package(lazyheap 0.1 REQUIRED)

add_executable(library_example ${EXAMPLE})
target_link_libraries(library_example PRIVATE lazyheap::library)

enable_testing()
lazyheap_add_check(right SOURCES stack.c SCOPE 3 DEFINITIONS POPPED=1)
lazyheap_add_check(wrong SOURCES stack.c SCOPE 3 DEFINITIONS POPPED=2 OPTIONS --keep-going)

# A definition that is lost, or joined to its neighbour, makes the file not compile.
add_library(settings INTERFACE)
target_compile_definitions(settings INTERFACE UNUSED=1 POPPED=2)
lazyheap_add_check(wrong_by_list SOURCES stack.c SCOPE 3
  DEFINITIONS "PAIR=a,b>c" $<$<BOOL:0>:NONE> $<TARGET_PROPERTY:settings,INTERFACE_COMPILE_DEFINITIONS>
  INCLUDE_DIRECTORIES $<TARGET_PROPERTY:settings,INTERFACE_INCLUDE_DIRECTORIES>)
lazyheap_add_check(wrong_by_interface SOURCES stack.c SCOPE 3 TARGET settings)

foreach(popped 1 2)
  add_library(pops_${popped} OBJECT EXCLUDE_FROM_ALL stack.c)
  target_compile_options(pops_${popped} PRIVATE -Wp,-DPOPPED=${popped})
endforeach()
lazyheap_add_check(right_by_target SOURCES stack.c SCOPE 3 TARGET pops_1)
lazyheap_add_check(wrong_by_target SOURCES stack.c SCOPE 3 TARGET pops_2)

lazyheap_add_check(right_by_sequences SOURCES counter.c STEP up down STEPS 2)
lazyheap_add_check(wrong_by_sequences SOURCES counter.c EXPLORE)
