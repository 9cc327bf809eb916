samerun_node_test(heap)
samerun_node_test(own_loop)

# Never built here: it gives editors and linters the include folders of the example's manifest.
samerun_add_game(example-heap ${samerun_SOURCE_DIR}/examples/heap)
set_target_properties(example-heap PROPERTIES EXCLUDE_FROM_ALL ON)
