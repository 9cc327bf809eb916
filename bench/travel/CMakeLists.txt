samerun_add_modules(game-scribble scribble EXCLUDE_FROM_ALL)
samerun_bench(snapshot_bench LIBRARIES app_loader PkgConfig::SECCOMP
              SOURCES snapshot_bench.c ${samerun_SOURCE_DIR}/app/sandbox/keeper/confine.c)
add_dependencies(snapshot_bench game-scribble)

foreach(script snapshots seeking)
  add_test(NAME node_${script} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${script}.mjs)
  set_tests_properties(node_${script} PROPERTIES LABELS bench
                       ENVIRONMENT SAMERUN_BUILD=${samerun_BINARY_DIR})
endforeach()
