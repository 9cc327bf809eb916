samerun_app_library(sandbox app_wasm)
add_subdirectory(keeper)
