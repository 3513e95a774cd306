mazemark_library(solvers SUPPORTED FOLDERS support PUBLIC mazemark::maze PRIVATE hwy::hwy)
# Highway includes wavefront.cpp by name. Its vectors must have a size, to be kept in arrays.
target_include_directories(mazemark_solvers PRIVATE .)
target_compile_definitions(mazemark_solvers PUBLIC
  "$<BUILD_INTERFACE:HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)>")
