# A program of its own, with next to nothing in it: it forks for every replay, and the child that
# runs a stranger's code should find no database, key or network library there.
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET GLOBAL libseccomp)
find_package(Threads REQUIRED)

set(app ${samerun_SOURCE_DIR}/app)
add_executable(samerun-sandbox main.c await.c confine.c ../protocol.c ${app}/common/process.c
               ${app}/common/words.c ${app}/wasm/door.c ${app}/wasm/file.c ${app}/wasm/image.c
               ${app}/wasm/runtime.c)
target_include_directories(samerun-sandbox PRIVATE ${app} ${samerun_SOURCE_DIR}/src)
target_compile_definitions(samerun-sandbox PRIVATE _GNU_SOURCE)
target_compile_options(samerun-sandbox PRIVATE -ffunction-sections)
# Symbols are bound at the start, or each child would look them up again.
target_link_options(samerun-sandbox PRIVATE LINKER:--gc-sections,-z,now,-z,relro)
target_link_libraries(samerun-sandbox PRIVATE ${SAMERUN_PLAIN} PkgConfig::SECCOMP Threads::Threads
                      ${CMAKE_DL_LIBS})
set_target_properties(samerun-sandbox PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${SAMERUN_SDK_DIR}/lib/native)
samerun_warnings(samerun-sandbox)
add_dependencies(sdk samerun-sandbox)
