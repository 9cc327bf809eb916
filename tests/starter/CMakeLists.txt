samerun_node_test(starter)
samerun_node_test(tutorial)
