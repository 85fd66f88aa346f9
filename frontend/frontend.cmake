# LLVM, the clang that belongs to it, and the files of harness/ that the program carries.
set(LLVM_CONFIG llvm-config CACHE STRING "The llvm-config of the LLVM to build with")

function(ask_llvm_config variable)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer UNIX_COMMAND "${answer}")
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()

ask_llvm_config(LLVM_BIN_DIR --bindir)
ask_llvm_config(LLVM_INCLUDE_DIR --includedir)
ask_llvm_config(LLVM_LIB_DIR --libdir)
# Static, because loading the shared LLVM takes longer than most checks.
ask_llvm_config(LLVM_LIBRARIES --link-static --libfiles core bitreader target)
ask_llvm_config(LLVM_SYSTEM_LIBRARIES --link-static --system-libs core bitreader target)
list(FILTER LLVM_SYSTEM_LIBRARIES EXCLUDE REGEX "xml2")
set(LAZYHEAP_CLANG ${LLVM_BIN_DIR}/clang)
if(NOT EXISTS ${LAZYHEAP_CLANG})
  message(FATAL_ERROR "${LAZYHEAP_CLANG} is missing: install the clang of this LLVM version")
endif()

target_include_directories(engine SYSTEM PRIVATE ${LLVM_INCLUDE_DIR})
target_link_libraries(engine PUBLIC ${LLVM_LIBRARIES} ${LLVM_SYSTEM_LIBRARIES} stdc++)
target_link_options(engine PUBLIC LINKER:--gc-sections,--as-needed)
set_source_files_properties(frontend/clang.c PROPERTIES
  COMPILE_DEFINITIONS "LAZYHEAP_CLANG=\"${LAZYHEAP_CLANG}\"")

# Declares the files that `source` takes in with EMBED (frontend/embed.h).
function(embed_files source)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ REGEX "^[^/]")
  set_property(SOURCE ${source} APPEND PROPERTY OBJECT_DEPENDS ${ARGN})
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -fno-lto) # LTO loses top-level asm.
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS
    "EMBED_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"" "EMBED_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
endfunction()

# Each part of the C library model is a module of its own, read only by programs that use it.
set(checks_stdlib -fsanitize=signed-integer-overflow -fsanitize-trap=all)
file(GLOB model_sources CONFIGURE_DEPENDS harness/libc/*.c harness/conventions/*.c)
file(GLOB model_headers CONFIGURE_DEPENDS harness/libc/*.h harness/conventions/*.h)
foreach(source ${model_sources})
  get_filename_component(part ${source} NAME_WE)
  set(bitcode ${PROJECT_BINARY_DIR}/model_${part}.bc)
  add_custom_command(OUTPUT ${bitcode}
    COMMAND ${LAZYHEAP_CLANG} -c -emit-llvm -O0 -Xclang -disable-llvm-passes -Wall -Wextra
      -fno-builtin -fno-discard-value-names ${checks_${part}} -g -fdebug-compilation-dir=.
      -fdebug-prefix-map=${PROJECT_SOURCE_DIR}/harness=/lazyheap-harness
      -I${PROJECT_SOURCE_DIR} ${source} -o ${bitcode}
    DEPENDS ${source} ${model_headers} machine/program/math_functions.h machine/program/fault.h
      machine/program/object_facts.h VERBATIM)
  embed_files(frontend/library.c ${bitcode})
endforeach()
embed_files(frontend/clang.c harness/lazyheap.h harness/checker/assert.h harness/cstar.h
  harness/checker/klee.h harness/checker/cprover.h)
embed_files(report/reproducers/models.c ${model_sources} ${model_headers})
