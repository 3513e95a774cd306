mazemark_library(bench *.cpp corpus/*.cpp external/*.cpp picture/*.cpp)
target_link_libraries(mazemark_bench PUBLIC mazemark::generators mazemark::solvers
                      PRIVATE Boost::filesystem TBB::tbb)
set_source_files_properties(manifest.cpp PROPERTIES COMPILE_DEFINITIONS
  "MAZEMARK_VERSION=\"${PROJECT_VERSION}\";MAZEMARK_BUILD_TYPE=\"$<CONFIG>\";MAZEMARK_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

add_subdirectory(cli)
if(MAZEMARK_BUILD_MICRO)
  add_subdirectory(micro)
endif()
