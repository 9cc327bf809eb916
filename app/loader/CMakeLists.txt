samerun_app_library(loader app_build app_wasm)
