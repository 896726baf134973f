#pragma once

#include <sys/stat.h>

#include <string>

// What the kernel makes of a file that is executed.
namespace joyride::runner {

/// The script's interpreter or the program's loader, which the kernel opens unseen. Empty if it needs none.
std::string interpreter_of(const std::string& program);

/// Whether the program would gain rights that the call filter withholds.
bool gains_privileges(const std::string& program, const struct stat& status);

}  // namespace joyride::runner
