set(JOYRIDE_SANITIZER "" CACHE STRING "address or thread, with Clang, as scripts/build-sanitized sets it")
if(NOT JOYRIDE_SANITIZER)
  return()
endif()

# The ordinary build and the linter have judged the warnings.
add_compile_options(-w -gline-tables-only)

if(JOYRIDE_SANITIZER STREQUAL "thread")
  add_compile_definitions(JOYRIDE_THREAD_SANITIZER)
  add_compile_options(-fsanitize=thread -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/sanitizers/thread-ignorelist.txt)
  add_link_options(-fsanitize=thread)
else()
  # An index past the end of a string or vector often stays inside its allocation, where ASan sees nothing wrong.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  # The counters are what libFuzzer steers by.
  # The check of virtual tables opens a pipe, so it cannot work in the tests that use up every descriptor.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all
                      -fsanitize-coverage=inline-8bit-counters,pc-table)
  # Node must preload the runtime, and its children inherit that, which would clash with a copy of their own.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-runtime-dir
                  OUTPUT_VARIABLE runtimes OUTPUT_STRIP_TRAILING_WHITESPACE)
  add_link_options(-fsanitize=address,undefined -shared-libsan LINKER:-rpath,${runtimes})
endif()
