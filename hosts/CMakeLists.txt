add_subdirectory(json)
add_subdirectory(replay)
add_subdirectory(session)
add_subdirectory(mcp)
add_subdirectory(cli)

# The addon's headers come from npm. Installing them makes CMake run again.
file(GLOB addon_api CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/node_modules/node-addon-api/napi.h)
if(addon_api)
  add_subdirectory(node)
endif()
