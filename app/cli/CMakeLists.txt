file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(samerun-cli ${sources})
foreach(part export bake check server client loader common)
  target_link_libraries(samerun-cli PRIVATE $<TARGET_NAME_IF_EXISTS:app_${part}>)
endforeach()
set_target_properties(samerun-cli PROPERTIES OUTPUT_NAME samerun
                      RUNTIME_OUTPUT_DIRECTORY ${samerun_BINARY_DIR})
samerun_warnings(samerun-cli)
add_executable(samerun::cli ALIAS samerun-cli)
