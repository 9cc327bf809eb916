samerun_node_test(install LABEL wide)
samerun_node_test(deb LABEL matrix)
samerun_node_test(windows LABEL matrix)
samerun_node_test(clone LABEL long)
samerun_node_test(debian13 LABEL long)
samerun_node_test(conda LABEL long)
samerun_node_test(amalgamation LABEL matrix)
samerun_node_test(workflow LABEL matrix)

# A test of the packages, which are first made in a folder named `which`, for the further systems.
function(samerun_package_test name label which)
  if(NOT TEST pack-${which})
    add_test(NAME pack-${which} COMMAND node ${samerun_SOURCE_DIR}/scripts/package/main.mjs
                                        ${samerun_BINARY_DIR} ${which} ${ARGN})
    set_tests_properties(pack-${which} PROPERTIES FIXTURES_SETUP ${which})
  endif()
  samerun_node_test(${name} LABEL ${label})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED ${which})
endfunction()

samerun_package_test(nuget matrix linux-x64 linux-x64)
samerun_package_test(unity matrix linux-x64 linux-x64)
samerun_package_test(libraries long all)
