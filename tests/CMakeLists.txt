find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/mazes.cpp support/oracle.cpp)
add_executable(mazemark-tests ${sources})
mazemark_compile_as_one(mazemark-tests ${CMAKE_CURRENT_SOURCE_DIR}/support/oracle.cpp)
target_include_directories(mazemark-tests PRIVATE . ../solvers)
target_link_libraries(mazemark-tests PRIVATE mazemark::corpus mazemark::grade hwy::hwy GTest::gtest_main)
# The code under test is optimised in its own libraries; the tests had better compile quickly.
target_compile_options(mazemark-tests PRIVATE -O0)
set_source_files_properties(support/oracle.cpp PROPERTIES COMPILE_OPTIONS -O1)
gtest_discover_tests(mazemark-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

# Links only with the flags of the fuzz preset.
add_executable(mazemark-fuzz EXCLUDE_FROM_ALL maze/fuzz_readers.cpp)
target_link_libraries(mazemark-fuzz PRIVATE mazemark::formats)
target_link_options(mazemark-fuzz PRIVATE -fsanitize=fuzzer)

# These tell clang-tidy how the examples are compiled. packaging/ builds them as a user would.
add_executable(compass EXCLUDE_FROM_ALL ../docs/examples/cpp/main.cpp)
target_link_libraries(compass PRIVATE mazemark::cli)
add_executable(student EXCLUDE_FROM_ALL support/student.cpp)
add_executable(landmark EXCLUDE_FROM_ALL ../docs/examples/cpp/landmark.cpp)
target_link_libraries(landmark PRIVATE mazemark::engine)
