if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(JOYRIDE_DEVELOP)
  # GCC 12 reports overlapping copies in std::string's operator+ that cannot happen (GCC bug 105651).
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Werror
                      -Wno-missing-field-initializers -Wno-restrict -Wno-unknown-warning-option)
endif()

# Makes the current folder the static library joyride_<name>, which links the remaining arguments.
function(joyride_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(joyride_${name} STATIC ${sources})
  target_include_directories(joyride_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(joyride_${name} PUBLIC ${ARGN})
endfunction()

# Makes a shared object export only what the version script lists, so that our copy of Crypto++ never meets a host's.
# It is never unloaded, since a thread that waits in a host's callback can outlive its engine.
function(joyride_exports target script)
  target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:-z,nodelete)
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${script})
endfunction()
