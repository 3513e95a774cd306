# Each algorithm's file has the same plain names, so no two can be compiled as one.
mazemark_library(solvers SUPPORTED FOLDERS support APART *.cpp PUBLIC mazemark::maze PRIVATE hwy::hwy)
# Highway includes wavefront.cpp by name.
target_include_directories(mazemark_solvers PRIVATE .)
# A file has a search loop for each movement, and each of them needs its helpers inlined.
target_compile_options(mazemark_solvers PRIVATE
                       $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
