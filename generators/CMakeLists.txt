# Each algorithm's file has the same plain names, so no two can be compiled as one.
mazemark_library(generators SUPPORTED FOLDERS steps APART *.cpp steps/spread_noise.cpp
                 PUBLIC mazemark::maze PRIVATE hwy::hwy ${xxhash})
# Highway includes a source by name.
target_include_directories(mazemark_generators PRIVATE .)
