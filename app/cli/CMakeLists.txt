file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(samerun-cli ${sources})
target_link_libraries(samerun-cli PRIVATE app_bake app_check app_client app_diff app_doctor app_export
                      app_server app_sweep app_trace)
set_target_properties(samerun-cli PROPERTIES OUTPUT_NAME samerun
                      RUNTIME_OUTPUT_DIRECTORY ${samerun_BINARY_DIR})
samerun_warnings(samerun-cli)
add_executable(samerun::cli ALIAS samerun-cli)
