joyride_layer(policy joyride_api Microsoft.GSL::GSL)
target_link_libraries(joyride_policy PRIVATE ${JOYRIDE_CRYPTOPP} ${JOYRIDE_RE2})
