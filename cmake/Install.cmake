# What `make install` installs. Nothing in it names the prefix, so the whole tree can be moved.

set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "Where libraries go, below the prefix")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set_target_properties(samerun-dev PROPERTIES EXPORT_NAME dev)
set_target_properties(samerun-shared PROPERTIES EXPORT_NAME shared)
install(TARGETS samerun samerun-dev samerun-shared EXPORT samerun
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/samerun TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/samerun)
# Source that was written for 1.0 still compiles, so a request for 1.0 is met too.
write_basic_package_version_file(samerun-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT samerun NAMESPACE samerun:: FILE samerun-targets.cmake DESTINATION ${package_folder})
install(FILES cmake/samerun-config.cmake cmake/SamerunGame.cmake
              ${samerun_BINARY_DIR}/samerun-config-version.cmake DESTINATION ${package_folder})

function(samerun_install_pkg_config pc_name pc_flags)
  file(RELATIVE_PATH pc_to_prefix /prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig /prefix)
  string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
  configure_file(cmake/samerun.pc.in ${pc_name}.pc @ONLY)
  install(FILES ${samerun_BINARY_DIR}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
samerun_install_pkg_config(samerun -ffp-contract=off)
samerun_install_pkg_config(samerun-dev "-ffp-contract=off -DSR_DEV=1")

if(NOT SAMERUN_PROGRAMS)
  return()
endif()

# The program finds its SDK at ../share/samerun, so these two folders are not settings.
set_target_properties(samerun-cli PROPERTIES EXPORT_NAME cli)
install(TARGETS samerun-cli EXPORT samerun DESTINATION bin)
install(DIRECTORY ${SAMERUN_SDK_DIR} DESTINATION share USE_SOURCE_PERMISSIONS)

install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS PATTERN build EXCLUDE)
install(DIRECTORY bindings/csharp/src/ DESTINATION share/samerun/csharp)

add_custom_command(OUTPUT samerun.1 samerun.bash DEPENDS samerun-cli VERBATIM
  COMMAND samerun-cli help --man > samerun.1
  COMMAND samerun-cli help --bash > samerun.bash)
add_custom_target(manual ALL DEPENDS samerun.1 samerun.bash)
install(FILES ${samerun_BINARY_DIR}/samerun.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${samerun_BINARY_DIR}/samerun.bash RENAME samerun
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# What scripts/package needs to know of the library.
list(JOIN SAMERUN_SOURCES "\", \"" sources)
file(CONFIGURE OUTPUT library.json CONTENT [[{
  "root": "${samerun_SOURCE_DIR}", "version": "${samerun_VERSION}",
  "description": "${samerun_DESCRIPTION}",
  "xxhash": "${SAMERUN_XXHASH_DIR}/xxhash.h", "sources": ["${sources}"]
}
]])

# The .deb. dpkg-shlibdeps finds the libraries that the programs link; these are what they run.
set(depends binaryen clang gcc libc6-dev libclang-rt-dev libclang-rt-dev-wasm32 lld llvm wasi-libc
            "wabt (>= 1.0.32)")
set(recommends esbuild fonts-dejavu-core g++ libc++-dev-wasm32 nodejs)
file(STRINGS scripts/packages/matrix.txt suggests REGEX "^[a-z]")
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
list(JOIN suggests ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Samerun authors")
set(CPACK_PACKAGE_DESCRIPTION
    "A C library and toolchain for replays, ghosts, daily challenges and leaderboards\n"
    "that rank a score only after a server has run its replay again.")
string(CONCAT CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_STRIP_FILES ON)
include(CPack)
