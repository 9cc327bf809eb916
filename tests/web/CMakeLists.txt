if(NOT SAMERUN_PROGRAMS)
  return()
endif()

samerun_add_modules(web-probe probe EXCLUDE_FROM_ALL)
add_dependencies(tests-system web-probe)

samerun_node_test(web_package)
samerun_node_test(web_host)
samerun_node_test(web_board)
