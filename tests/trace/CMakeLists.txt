samerun_node_test(trace)
