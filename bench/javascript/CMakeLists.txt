foreach(name verifying playing)
  add_test(NAME javascript_${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.mjs)
  set_tests_properties(javascript_${name} PROPERTIES LABELS bench
                       ENVIRONMENT SAMERUN_BUILD=${samerun_BINARY_DIR})
endforeach()
