cmake_minimum_required(VERSION 3.22)
project(mazemark VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "Generates mazes and benchmarks path-finding on them")

include(CMakeDependentOption)
option(MAZEMARK_CORE_ONLY "Build only the grid, generators, solvers, sweeps and engine" OFF)
cmake_dependent_option(MAZEMARK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL}
                       "NOT MAZEMARK_CORE_ONLY" OFF)
cmake_dependent_option(MAZEMARK_BUILD_MICRO "Build mazemark-micro" ${PROJECT_IS_TOP_LEVEL}
                       "NOT MAZEMARK_CORE_ONLY" OFF)
cmake_dependent_option(MAZEMARK_BUILD_PYTHON "Build the Python package's module; this needs nanobind"
                       OFF "NOT MAZEMARK_CORE_ONLY" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wshadow)
# Highway's vectors must have a size, to be kept in arrays.
add_compile_definitions("HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

include(GNUInstallDirs)
set(mazemark_is_being_built ON)
if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD AND NOT EMSCRIPTEN)
  set(mazemark_is_installed ON)
endif()
if(EMSCRIPTEN)
  include(cmake/emscripten.cmake)
else()
  include(cmake/dependencies.cmake)
  # The libraries also go into the Python module.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  add_compile_options(-fno-semantic-interposition)
endif()
include(cmake/library.cmake)

add_subdirectory(maze)
add_subdirectory(generators)
add_subdirectory(solvers)
add_subdirectory(bench)
# Under the sanitizers, optimising takes longer than it saves in all but these.
foreach(library maze generators solvers)
  target_compile_options(mazemark_${library} PRIVATE $<$<CONFIG:Sanitize>:-Og>)
endforeach()
if(MAZEMARK_BUILD_PYTHON)
  add_subdirectory(python/bindings)
endif()
if(mazemark_is_installed)
  include(cmake/packaging.cmake)
endif()

if(MAZEMARK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
