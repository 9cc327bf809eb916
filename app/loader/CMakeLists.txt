samerun_app_library(loader app_common ${CMAKE_DL_LIBS})
target_include_directories(app_loader SYSTEM PRIVATE ${SAMERUN_XXHASH_DIR})
# A compiled wasm module finds its runtime in the program that loads it.
target_link_options(app_loader INTERFACE LINKER:--export-dynamic-symbol=wasm_rt_*)
