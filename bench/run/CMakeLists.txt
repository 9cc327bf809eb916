samerun_bench(bench_state)
