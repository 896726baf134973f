file(GLOB sources CONFIGURE_DEPENDS addon/*.cpp)
add_library(joyride_node MODULE ${sources})
target_link_libraries(joyride_node PRIVATE joyride_json)
target_include_directories(joyride_node SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/node_modules/node-addon-api
                                                       ${PROJECT_SOURCE_DIR}/node_modules/node-api-headers/include)
# Without the last, an exception in a worker that is being terminated would abort the process.
target_compile_definitions(joyride_node PRIVATE NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS
                                                NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)
add_dependencies(joyride_node joyride-sh)
joyride_exports(joyride_node ${CMAKE_CURRENT_SOURCE_DIR}/addon/addon.exports)
set_target_properties(joyride_node PROPERTIES OUTPUT_NAME joyride PREFIX "" SUFFIX .node
                                              LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

install(TARGETS joyride_node joyride-sh DESTINATION . COMPONENT node EXCLUDE_FROM_ALL)
