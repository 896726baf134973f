joyride_layer(search joyride_workspace)
target_link_libraries(joyride_search PRIVATE ${JOYRIDE_RE2} ${JOYRIDE_HYPERSCAN} ${JOYRIDE_UNISTRING})
# The loops over bytes and index rows are written for the vectoriser.
target_compile_options(joyride_search PRIVATE $<$<CONFIG:Release>:-O3>)
