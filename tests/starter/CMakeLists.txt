samerun_node_test(starter)
