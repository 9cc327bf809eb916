samerun_test(test_process LIBRARIES app_common)

# The sandbox's limits cannot live with the sanitizers' shadow memory.
samerun_add_modules(game-unruly unruly EXCLUDE_FROM_ALL)
samerun_test(test_sandbox LABEL system LIBRARIES app_loader app_sandbox)
add_dependencies(test_sandbox game-unruly)
samerun_test(test_confine LABEL system LIBRARIES app_common PkgConfig::SECCOMP
             SOURCES test_confine.c ${samerun_SOURCE_DIR}/app/sandbox/keeper/confine.c)

samerun_node_test(build)
samerun_node_test(modules)
samerun_node_test(memory LABEL wide)
samerun_node_test(memory_wide LABEL wide)
samerun_node_test(data LABEL wide)
samerun_node_test(doctor LABEL wide)

samerun_fuzz(fuzz_wasm_file LIBRARIES app_wasm)
