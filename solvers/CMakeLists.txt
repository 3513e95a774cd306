mazemark_library(solvers SUPPORTED FOLDERS support PUBLIC mazemark::maze PRIVATE hwy::hwy)
# Highway includes wavefront.cpp by name.
target_include_directories(mazemark_solvers PRIVATE .)
