# A program of its own, with next to nothing in it: it forks for every replay, and the child that
# runs a stranger's code should find no database, key or network library there.
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET GLOBAL libseccomp)
find_package(Threads REQUIRED)

add_executable(samerun-sandbox main.c confine.c ../common/process.c ../common/words.c
               ../loader/sandbox_talk.c ../loader/wasm_door.c ../loader/wasm_file.c
               ../loader/wasm_runtime.c)
target_include_directories(samerun-sandbox PRIVATE .. ${samerun_SOURCE_DIR}/src)
target_compile_definitions(samerun-sandbox PRIVATE _GNU_SOURCE)
target_compile_options(samerun-sandbox PRIVATE -ffunction-sections)
# Symbols are bound at the start, or each child would look them up again.
target_link_options(samerun-sandbox PRIVATE LINKER:--gc-sections,-z,now,-z,relro
                    LINKER:--export-dynamic-symbol=wasm_rt_*)
target_link_libraries(samerun-sandbox PRIVATE ${SAMERUN_PLAIN} PkgConfig::SECCOMP Threads::Threads
                      ${CMAKE_DL_LIBS})
set_target_properties(samerun-sandbox PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${SAMERUN_SDK_DIR}/lib/native)
samerun_warnings(samerun-sandbox)
add_dependencies(sdk samerun-sandbox)
