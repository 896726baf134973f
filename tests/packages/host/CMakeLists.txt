# A project outside JoyRide that uses it: fetched if JOYRIDE_URL is set, and otherwise installed.
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES CXX)

if(JOYRIDE_URL)
  include(FetchContent)
  FetchContent_Declare(joyride GIT_REPOSITORY ${JOYRIDE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(joyride)
else()
  find_package(joyride 0.1 REQUIRED)
endif()

add_executable(host host.cpp)
target_link_libraries(host PRIVATE joyride::joyride)
