# A .deb must name a maintainer. Unless -DCPACK_PACKAGE_CONTACT says otherwise, it is whoever git says is building it.
if(NOT CPACK_PACKAGE_CONTACT)
  execute_process(COMMAND git config user.name OUTPUT_VARIABLE name OUTPUT_STRIP_TRAILING_WHITESPACE)
  execute_process(COMMAND git config user.email OUTPUT_VARIABLE address OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(address)
    set(CPACK_PACKAGE_CONTACT "${name} <${address}>")
  endif()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION "JoyRide answers a repeated command, test run or search without doing the work
again, when it can prove that the answer is the one that the work would give now.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS git)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
