foreach(name clock inputs schema game replay tamper snapshot timeline fpu heap seek progress)
  samerun_test(run_${name} DEV SOURCES test_${name}.c toy.c)
endforeach()

samerun_test(run_pages DEV SOURCES test_pages.c array_door.c)
samerun_test(run_allocation DEV SOURCES test_allocation.c toy.c)
target_link_options(run_allocation PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

samerun_fuzz(fuzz_replay SOURCES fuzz_replay.c toy.c SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/stored)
samerun_fuzz(fuzz_snapshot SOURCES fuzz_snapshot.c toy.c)
samerun_fuzz(fuzz_pages SOURCES fuzz_pages.c array_door.c)
samerun_fuzz(fuzz_description SOURCES fuzz_description.c toy.c)

samerun_node_test(commands)
