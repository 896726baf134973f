add_library(joyride_api INTERFACE)
set_target_properties(joyride_api PROPERTIES EXPORT_NAME headers)
target_include_directories(joyride_api INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(joyride_api INTERFACE cxx_std_20)
