samerun_app_library(loader app_common ${CMAKE_DL_LIBS})
target_include_directories(app_loader SYSTEM PRIVATE ${SAMERUN_XXHASH_DIR})
# A compiled wasm module finds its runtime in the program that loads it.
target_link_options(app_loader INTERFACE LINKER:--export-dynamic-symbol=wasm_rt_*)

samerun_sdk_copy(sdk-starter FROM ${samerun_SOURCE_DIR}/starter TO starter FILES starter.c test.sh)
add_dependencies(sdk sdk-starter)
