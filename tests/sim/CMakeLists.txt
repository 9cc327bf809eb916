foreach(part collide crowd flow grid pool spawn stage timer)
  samerun_test(sim_${part} SOURCES ${part}_test.c)
endforeach()

# It needs no cmocka, so that matrix_vectors can build it for other CPUs.
samerun_test(sim_frozen SOURCES frozen.c)
