find_package(Threads REQUIRED)
find_package(Microsoft.GSL REQUIRED)
if(PROJECT_IS_TOP_LEVEL)
  find_package(nlohmann_json REQUIRED)
  find_package(CLI11 REQUIRED)
endif()

# Debian ships no CMake files for these.
find_library(JOYRIDE_CAF caf_core REQUIRED)
find_library(JOYRIDE_CRYPTOPP libcrypto++.a REQUIRED) # the shared one takes milliseconds to load
find_library(JOYRIDE_RE2 re2 REQUIRED)
find_library(JOYRIDE_UNISTRING unistring REQUIRED)
find_library(JOYRIDE_HYPERSCAN hs REQUIRED)
