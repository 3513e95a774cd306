# Each algorithm's file has the same plain names, so no two can be compiled as one.
mazemark_library(solvers SUPPORTED FOLDERS support APART *.cpp PUBLIC mazemark::maze PRIVATE hwy::hwy)
# Highway includes wavefront.cpp by name.
target_include_directories(mazemark_solvers PRIVATE .)
