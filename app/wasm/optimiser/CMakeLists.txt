add_executable(samerun-optimise main.c)
target_link_libraries(samerun-optimise PRIVATE app_wasm)
target_link_options(samerun-optimise PRIVATE LINKER:--as-needed)
set_target_properties(samerun-optimise PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${SAMERUN_SDK_DIR}/lib/native)
samerun_warnings(samerun-optimise)
add_dependencies(sdk samerun-optimise)
