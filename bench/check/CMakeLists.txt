add_test(NAME node_check COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/again.mjs)
set_tests_properties(node_check PROPERTIES LABELS bench TIMEOUT 3600
                     ENVIRONMENT SAMERUN_BUILD=${samerun_BINARY_DIR})
