samerun_node_test(golden)
