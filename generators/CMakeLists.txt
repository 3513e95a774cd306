mazemark_library(generators SUPPORTED FOLDERS steps PUBLIC mazemark::maze PRIVATE hwy::hwy ${xxhash})
# Highway includes a source by name.
target_include_directories(mazemark_generators PRIVATE .)
# A fused multiply-add rounds differently, and a maze must be the same on every machine.
target_compile_options(mazemark_generators PRIVATE -ffp-contract=off)
