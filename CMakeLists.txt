cmake_minimum_required(VERSION 3.22)
project(mazemark VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Generates mazes and benchmarks path-finding on them")

option(MAZEMARK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(MAZEMARK_BUILD_MICRO "Build mazemark-micro" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wshadow)

include(GNUInstallDirs)
include(scripts/packaging/dependencies.cmake)
find_package(nlohmann_json REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_easy_font.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
# Header-only libraries stay out of the link interface, so users of ours do not need them.
include_directories(SYSTEM ${Boost_INCLUDE_DIRS} ${STB_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR}
                    $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
add_compile_definitions(XXH_INLINE_ALL)

# Makes mazemark::NAME of the sources that match the patterns, with include/ as its public headers.
function(mazemark_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(mazemark_${name} STATIC ${sources})
  add_library(mazemark::${name} ALIAS mazemark_${name})
  target_compile_features(mazemark_${name} PUBLIC cxx_std_20)
  target_include_directories(mazemark_${name} PUBLIC
                             $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  set_target_properties(mazemark_${name} PROPERTIES EXPORT_NAME ${name})
  if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS mazemark_${name} EXPORT mazemark-targets
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY include/ TYPE INCLUDE)
  endif()
endfunction()

add_subdirectory(maze)
add_subdirectory(generators)
add_subdirectory(solvers)
add_subdirectory(bench)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(scripts/packaging)
endif()

if(MAZEMARK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
