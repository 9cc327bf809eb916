samerun_app_library(wasm app_common ${CMAKE_DL_LIBS})

samerun_sdk_copy(sdk-glue FROM ${CMAKE_CURRENT_SOURCE_DIR} TO lib/wasm2c FILES glue.h library.h)
add_dependencies(sdk sdk-glue)
add_subdirectory(optimiser)
