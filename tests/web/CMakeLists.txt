if(NOT SAMERUN_PROGRAMS)
  return()
endif()

add_custom_target(web-probe VERBATIM
  COMMAND samerun-cli build --quiet ${CMAKE_CURRENT_SOURCE_DIR}/probe -o ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(web-probe sdk samerun-cli)
add_dependencies(tests-system web-probe)

samerun_node_test(web_package)
samerun_node_test(web_host)
samerun_node_test(web_board)
