samerun_node_test(abi)
