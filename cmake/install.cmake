# What `cmake --install` and the Debian package hold.
include(CMakePackageConfigHelpers)

set(data_dir ${CMAKE_INSTALL_DATADIR}/lazyheap)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lazyheap)
set(generated ${PROJECT_BINARY_DIR}/generated)

install(TARGETS lazyheap library EXPORT lazyheap INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES harness/lazyheap.h library/lazyheap_api.h TYPE INCLUDE)

# The bundled data keeps the layout that it has in the checkout.
install(DIRECTORY casestudies examples DESTINATION ${data_dir})
install(DIRECTORY finitizations/casestudies DESTINATION ${data_dir}/finitizations)
file(GLOB run_scripts CONFIGURE_DEPENDS scripts/run_*_experiments.sh)
install(PROGRAMS ${run_scripts} scripts/run.sh scripts/run_all.sh scripts/run_case_study.sh
  DESTINATION ${data_dir}/scripts)
install(PROGRAMS scripts/spread.sh scripts/spread_parallel.sh scripts/spread_slurm.sh
  DESTINATION ${data_dir}/scripts)
install(FILES scripts/setup.sh scripts/case_studies.sh DESTINATION ${data_dir}/scripts)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The program describes itself, from its table of options.
file(MAKE_DIRECTORY ${generated})
add_custom_command(TARGET lazyheap POST_BUILD
  COMMAND lazyheap help man > ${generated}/lazyheap.1
  COMMAND lazyheap help bash > ${generated}/lazyheap.bash)
install(FILES ${generated}/lazyheap.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/lazyheap.bash RENAME lazyheap
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(cmake/lazyheap.pc.in ${generated}/lazyheap.pc @ONLY)
install(FILES ${generated}/lazyheap.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(EXPORT lazyheap NAMESPACE lazyheap:: FILE lazyheapTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(${generated}/lazyheapConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES cmake/lazyheapConfig.cmake ${generated}/lazyheapConfigVersion.cmake
  DESTINATION ${package_dir})

ask_llvm_config(llvm_version --version)
string(REGEX MATCH "^[0-9]+" llvm_major ${llvm_version})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
# Debian demands an address, and the project has none. A distributor sets its own.
set(CPACK_PACKAGE_CONTACT "The lazyheap project <lazyheap@example.org>" CACHE STRING
  "The maintainer of the Debian package")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_PACKAGE_DESCRIPTION
  "Runs C functions on every input that an invariant accepts, and gives the\nsmallest one that fails.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # Finds the libraries; these are the programs that it runs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${llvm_major}, libc6-dev, graphviz, gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "check, libbsd-dev, liburcu-dev, parallel, uthash-dev, valgrind")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
file(WRITE ${generated}/triggers "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${generated}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/debian_files.cmake)
include(CPack)
