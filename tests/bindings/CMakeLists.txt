samerun_node_test(javascript)
samerun_node_test(csharp LABEL wide)
