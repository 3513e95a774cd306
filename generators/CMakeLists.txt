mazemark_library(generators *.cpp steps/*.cpp)
target_link_libraries(mazemark_generators PUBLIC mazemark::maze)
# A fused multiply-add rounds differently, and a maze must be the same on every machine.
target_compile_options(mazemark_generators PRIVATE -ffp-contract=off)
