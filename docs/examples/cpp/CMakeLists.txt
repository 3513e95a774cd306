cmake_minimum_required(VERSION 3.22)
project(compass LANGUAGES CXX)

if(MAZEMARK_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(mazemark GIT_REPOSITORY ${MAZEMARK_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(mazemark)
else()
  find_package(mazemark REQUIRED)
endif()

add_executable(compass main.cpp)
target_link_libraries(compass PRIVATE mazemark::cli)

add_executable(landmark landmark.cpp)
target_link_libraries(landmark PRIVATE mazemark::engine)
